#pragma once

#include <string>

#include <boost/outcome/basic_result.hpp>
#include <boost/outcome/policy/terminate.hpp>
#include <boost/outcome/try.hpp>

#include "prims/base/text.hpp"

namespace hotprims {

// A failure to be read by a person. The message names the cause.
struct Error {
  std::string message;
};

// Pass a failure up with BOOST_OUTCOME_TRYV(result), or `value = BOOST_OUTCOME_TRYX(result)`.
template <typename T, typename E = Error>
using Result = boost::outcome_v2::basic_result<T, E, boost::outcome_v2::policy::terminate>;

using boost::outcome_v2::success;

template <typename... Parts>
Error error(const Parts&... parts) {
  return Error{concat(parts...)};
}

}  // namespace hotprims
