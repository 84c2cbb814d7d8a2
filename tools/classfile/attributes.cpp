#include "tools/classfile/attributes.hpp"

// Braced lists, as all through this file, are evaluated from left to right.
namespace hotprims::classfile {
namespace {

VerificationType read_verification_type(Decoder& in) {
  const std::size_t start = in.offset();
  const std::uint8_t tag = in.u1();
  if (tag == VerificationType::kObject) return {tag, read_class(in)};
  if (tag == VerificationType::kUninitialized) return {tag, in.u2()};
  if (tag > VerificationType::kUninitialized) {
    in.fail(error_at(start, "a stack map has the unknown type ", tag));
  }
  return {tag, 0};
}

// JVMS §4.7.4.
Frame read_frame(Decoder& in) {
  using enum Frame::Kind;
  const std::size_t start = in.offset();
  Frame frame;
  const std::uint8_t type = frame.type = in.u1();
  if (type >= 128 && type < 247) in.fail(error_at(start, "a frame has the reserved type ", type));
  frame.offset_delta = type < 128 ? type % 64 : in.u2();
  if (type < 64) {
    frame.kind = kSame;
  } else if (type <= 247) {
    frame.kind = type < 128 ? kOneItem : kOneItemExtended;
    frame.stack = {read_verification_type(in)};
  } else if (type <= 251) {
    frame.kind = type < 251 ? kChop : kSameExtended;
  } else if (type < 255) {
    frame.kind = kAppend;
    frame.locals = read_items(in, type - 251U, read_verification_type);
  } else {
    frame.kind = kFull;
    frame.locals = in.list(read_verification_type);
    frame.stack = in.list(read_verification_type);
  }
  return frame;
}

Module::Reference read_module_reference(Decoder& in) {
  return {in.index({Tag::kModule}), in.u2(), in.optional_index({Tag::kUtf8})};
}

Module::Package read_module_package(Decoder& in) {
  return {in.index({Tag::kPackage}), in.u2(), in.indexes({Tag::kModule})};
}

Module::Service read_module_service(Decoder& in) { return {read_class(in), read_classes(in)}; }

}  // namespace

Index read_utf8(Decoder& in) { return in.index({Tag::kUtf8}); }

Index read_class(Decoder& in) { return in.index({Tag::kClass}); }

std::vector<Index> read_classes(Decoder& in) { return in.indexes({Tag::kClass}); }

std::vector<Index> read_packages(Decoder& in) { return in.indexes({Tag::kPackage}); }

Index read_constant_value(Decoder& in) {
  return in.index({Tag::kInteger, Tag::kFloat, Tag::kLong, Tag::kDouble, Tag::kString});
}

std::vector<InnerClass> read_inner_classes(Decoder& in) {
  return in.list([](Decoder& row) {
    return InnerClass{read_class(row), row.optional_index({Tag::kClass}),
                      row.optional_index({Tag::kUtf8}), row.u2()};
  });
}

EnclosingMethod read_enclosing_method(Decoder& in) {
  return {read_class(in), in.optional_index({Tag::kNameAndType})};
}

std::vector<BootstrapMethod> read_bootstrap_methods(Decoder& in) {
  return in.list([](Decoder& row) {
    return BootstrapMethod{row.index({Tag::kMethodHandle}), row.indexes(kLoadable)};
  });
}

std::vector<RecordComponent> read_record(Decoder& in) {
  return in.list([](Decoder& row) {
    return RecordComponent{read_utf8(row), read_utf8(row), read_attributes(row)};
  });
}

std::vector<Parameter> read_method_parameters(Decoder& in) {
  const std::size_t count = in.u1();
  return read_items(in, count, [](Decoder& row) {
    return Parameter{row.optional_index({Tag::kUtf8}), row.u2()};
  });
}

std::vector<LineNumber> read_line_numbers(Decoder& in) {
  return in.list([](Decoder& row) { return LineNumber{row.u2(), row.u2()}; });
}

std::vector<LocalVariable> read_local_variables(Decoder& in) {
  return in.list([](Decoder& row) {
    return LocalVariable{row.u2(), row.u2(), read_utf8(row), read_utf8(row), row.u2()};
  });
}

std::vector<CharacterRange> read_character_ranges(Decoder& in) {
  return in.list([](Decoder& row) {
    return CharacterRange{row.u2(), row.u2(), row.u4(), row.u4(), row.u2()};
  });
}

std::vector<Frame> read_stack_map(Decoder& in) { return in.list(read_frame); }

Module read_module(Decoder& in) {
  return {read_module_reference(in),
          in.list(read_module_reference),
          in.list(read_module_package),
          in.list(read_module_package),
          read_classes(in),
          in.list(read_module_service)};
}

ModuleHashes read_module_hashes(Decoder& in) {
  const auto read_hash = [](Decoder& row) {
    return ModuleHashes::Hash{row.index({Tag::kModule}), row.take(row.u2())};
  };
  return {read_utf8(in), in.list(read_hash)};
}

}  // namespace hotprims::classfile
