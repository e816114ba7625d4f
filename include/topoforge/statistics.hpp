#pragma once

#include <cmath>
#include <cstddef>

#include "topoforge/types.hpp"

namespace topoforge {

/// The running mean and spread of a sample, by Welford's method.
class Moments {
 public:
  void add(double value) {
    const double deviation = value - mean_;
    mean_ += deviation / static_cast<double>(++count_);
    squares_ += deviation * (value - mean_);
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] double mean() const { return count_ > 0 ? mean_ : undefined; }
  [[nodiscard]] double sd() const {
    return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : undefined;
  }
  [[nodiscard]] double standard_error() const {
    return sd() / std::sqrt(static_cast<double>(count_));
  }

 private:
  std::size_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// The quotient of two numbers of any type, undefined if the divisor is 0.
template <class Dividend, class Divisor>
double ratio(Dividend dividend, Divisor divisor) {
  return divisor == 0 ? undefined : static_cast<double>(dividend) / static_cast<double>(divisor);
}

}  // namespace topoforge
