// What the jagged provers take from <lockstep/sumcheck/>.
#pragma once

#include <lockstep/sumcheck/challenger_ref.hpp>
#include <lockstep/sumcheck/proof.hpp>
#include <lockstep/sumcheck/workspace.hpp>

namespace lockstep::jagged {

using sumcheck::any_challenger;
using sumcheck::challenger_ref;
using sumcheck::point;
using sumcheck::sumcheck_proof;
using sumcheck::workspace;

namespace detail {
using namespace sumcheck::detail;
}  // namespace detail
}  // namespace lockstep::jagged
