#pragma once

#include "gp/problems/regress/fitter.hpp"

namespace strider::regress {

/// The formula for the user. It is fitted afresh, loses the terms and the intercept that the rows
/// do not support, has simple constants where they allow it, and is written as a person would.
Tree polished(const Forest& terms, const Fitter& fitter, const PrimitiveSet& language);

/// For a target of 0 and 1: the logistic function of these terms, fitted to give its probability.
Tree probability_of(const Forest& terms, const Fitter& fitter, const PrimitiveSet& language);

}  // namespace strider::regress
