// Turns preprocessed CUDA into C++ that calls <lockstep/cpu/stub.hpp>.
#pragma once

#include "editor.hpp"

namespace lockstep::cc {

/// Text without CUDA in it comes back as it was. Throws `failure` for CUDA that is malformed.
/// `relocatable` is nvcc's -rdc: without it, each file has its own `__device__` variables.
/// `checked` is --check.
std::string rewrite(std::string_view preprocessed, bool relocatable = false, bool checked = false);

/// Whether the user's device code casts a pointer or a reference to another type, so that it may read one type as
/// another.
bool may_pun_types(std::string_view preprocessed);

/// Drops the OpenMP directives that are not in system headers.
std::string without_users_openmp(std::string_view preprocessed);

/// The sources of the host's and the device's preprocessing as one, in which each function has the body for the side
/// that it runs on.
std::string merge_passes(std::string_view host, std::string_view device);

// The steps of `rewrite`. Each takes the token that begins its construct.

void rewrite_launch(const token_list& tokens, std::size_t chevrons, editor& edit);
void rewrite_kernel(const token_list& tokens, std::size_t global, editor& edit);
void rewrite_shared(const token_list& tokens, std::size_t shared, bool checked, editor& edit);

/// The last step, over the whole source. Returns what is to follow it.
std::string rewrite_for_checker(const token_list& tokens, editor& edit);

/// The namespace of what the rewritten code calls.
inline const std::string support = "::lockstep::detail::cpu::";

}  // namespace lockstep::cc
