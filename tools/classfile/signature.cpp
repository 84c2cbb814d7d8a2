#include "tools/classfile/signature.hpp"

#include <algorithm>
#include <optional>

#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::classfile {
namespace {

std::string_view primitive(char letter) {
  switch (letter) {
    case 'B':
      return "byte";
    case 'C':
      return "char";
    case 'D':
      return "double";
    case 'F':
      return "float";
    case 'I':
      return "int";
    case 'J':
      return "long";
    case 'S':
      return "short";
    case 'V':
      return "void";
    case 'Z':
      return "boolean";
    default:
      return "";
  }
}

// Keeps the first fault, after which nothing more matches.
class Parser {
 public:
  enum class Syntax { kSignature, kDescriptor };

  Parser(std::string_view text, std::string_view what, Syntax syntax)
      : text_(text), rest_(text), what_(what), is_generic_(syntax == Syntax::kSignature) {}

  Result<ClassSignature> whole_class() {
    ClassSignature result{type_parameters(), class_type(), {}};
    while (!rest_.empty()) result.interfaces.push_back(class_type());
    return outcome(std::move(result));
  }

  Result<MethodSignature> whole_method() {
    MethodSignature result;
    if (is_generic_) result.type_parameters = type_parameters();
    expect('(');
    while (!fault_ && !accept(')')) result.parameters.push_back(type());
    result.result = type();
    while (is_generic_ && !rest_.empty()) {
      expect('^');
      const std::string_view start = rest_;
      result.thrown.push_back(reference_type());
      if (start.starts_with('[')) {
        reject("Not a valid throwable signature ", start.substr(0, start.size() - rest_.size()),
               " in");
      }
    }
    return outcome(std::move(result));
  }

  Result<std::string> whole_type() { return outcome(type()); }

 private:
  template <typename T>
  Result<T> outcome(T value) {
    if (!rest_.empty()) reject("Not a valid ", what_);
    if (fault_) return *fault_;
    return value;
  }

  std::vector<TypeParameter> type_parameters() {
    std::vector<TypeParameter> parameters;
    if (!accept('<')) return parameters;
    do {
      TypeParameter& parameter = parameters.emplace_back();
      parameter.name = identifier();
      expect(':');
      if (!rest_.starts_with(':')) parameter.class_bound = reference_type();
      while (accept(':')) parameter.interface_bounds.push_back(reference_type());
    } while (!fault_ && !accept('>'));
    return parameters;
  }

  // NOLINTBEGIN(misc-no-recursion): kDeepestTypeArgument bounds it.
  std::string type() {
    const std::string_view name = rest_.empty() ? "" : primitive(rest_.front());
    if (name.empty()) return reference_type();
    rest_.remove_prefix(1);
    return std::string(name);
  }

  std::string reference_type() {
    if (rest_.starts_with('L')) return class_type();
    if (rest_.starts_with('[')) return array_type();
    std::string variable;
    if (is_generic_ && accept('T')) {
      variable = identifier();
      expect(';');
    } else if (rest_.empty()) {
      reject("Not a valid ", what_);
    } else {
      reject_for_want_of("a type signature");
    }
    return variable;
  }

  std::string array_type() {
    constexpr int kMostDimensions = 255;
    int dimensions = 0;
    while (accept('[')) ++dimensions;
    std::string text = type();
    if (dimensions > kMostDimensions) fail(error("illegal array depth value"));
    while (dimensions-- > 0) text += "[]";
    return text;
  }

  std::string class_type() {
    expect('L');
    std::string text(identifier());
    while (accept('/')) text.append(".").append(identifier());
    while (is_generic_) {
      if (accept('<')) text += type_arguments();
      if (!accept('.')) break;
      text.append(".").append(identifier());
    }
    if (!accept(';')) reject_for_want_of(". or ;");
    return text;
  }

  std::string type_arguments() {
    if (++depth_ > kDeepestTypeArgument) {
      fail(error("type arguments are nested more than ", kDeepestTypeArgument, " deep"));
    }
    std::string text;
    do {
      text += text.empty() ? "<" : ", ";
      if (accept('*')) {
        text += '?';
        continue;
      }
      if (accept('+')) {
        text += "? extends ";
      } else if (accept('-')) {
        text += "? super ";
      }
      text += reference_type();
    } while (!fault_ && !accept('>'));
    --depth_;
    return text + '>';
  }
  // NOLINTEND(misc-no-recursion)

  std::string_view identifier() {
    const auto* const end = std::ranges::find_if(rest_, [this](char c) {
      return c == ';' || c == '/' || c == '.' || c == '[' ||
             (is_generic_ && (c == '<' || c == '>' || c == ':'));
    });
    const std::string_view name(rest_.begin(), end);
    rest_.remove_prefix(name.size());
    if (name.empty()) reject_for_want_of("an identifier");
    return name;
  }

  bool accept(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char wanted) {
    if (!accept(wanted)) reject_for_want_of({&wanted, 1});
  }

  void reject_for_want_of(std::string_view wanted) {
    if (fault_) return;
    const std::size_t position = to_utf16(text_.substr(0, text_.size() - rest_.size())).size();
    std::string found = rest_.empty() ? "end of signature" : "character ";
    if (!rest_.empty()) append_unit(found, take_unit(rest_));
    reject("Unexpected ", found, " at position ", position, ", expected ", wanted);
  }

  template <typename... Parts>
  void reject(const Parts&... cause) {
    if (!fault_) fail(error(cause..., ": ", text_));
  }

  void fail(Error why) {
    if (!fault_) fault_ = std::move(why);
    rest_ = text_.substr(text_.size());
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view what_;
  bool is_generic_;
  int depth_ = 0;
  std::optional<Error> fault_;
};

}  // namespace

Result<ClassSignature> parse_class_signature(std::string_view text) {
  return Parser(text, "class signature", Parser::Syntax::kSignature).whole_class();
}

Result<MethodSignature> parse_method_signature(std::string_view text) {
  return Parser(text, "method signature", Parser::Syntax::kSignature).whole_method();
}

Result<std::string> parse_type_signature(std::string_view text) {
  return Parser(text, "type signature", Parser::Syntax::kSignature).whole_type();
}

Result<std::string> parse_field_descriptor(std::string_view text) {
  return Parser(text, "field descriptor", Parser::Syntax::kDescriptor).whole_type();
}

Result<MethodSignature> parse_method_descriptor(std::string_view text) {
  return Parser(text, "method descriptor", Parser::Syntax::kDescriptor).whole_method();
}

std::string slashed(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '.', '/');
  return text;
}

std::string dotted(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '/', '.');
  return text;
}

}  // namespace hotprims::classfile
