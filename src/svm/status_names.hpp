#pragma once

#include <array>

namespace svm {

/// The public name of each Status, in order.
inline constexpr std::array statusNames{"optimal", "not_separable", "unbounded", "not_convex", "stopped"};

}  // namespace svm
