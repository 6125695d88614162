// The commands under `lockstep machine`.
#pragma once

#include "commands.hpp"

namespace lockstep::program {

exit_status evaluate_machine(const arguments& given);
exit_status run_machine(const arguments& given);
exit_status draw_machine(const arguments& given);

}  // namespace lockstep::program
