#include "instrument/accesses.hpp"
#include "instrument/instrument.hpp"

namespace lockstep::compiler {

void instrument_host(Function& function) {
  for (const memory_access& access : accesses_of(function)) {
    if (isa<AllocaInst>(access.object())) continue;
    IRBuilder<> builder(access.at);
    call_named(builder, access.writes ? "lockstep_host_write" : "lockstep_host_read", builder.getVoidTy(),
               {access.address->get(), builder.CreateZExt(access.bytes, builder.getInt64Ty()),
                builder.getInt32(access.is_plain() ? 1 : 0)})
        ->setDoesNotThrow();
  }
}

void instrument_twin(GlobalVariable& twin, StringRef title) {
  SetVector<Value*> users;
  SetVector<Function*> functions;
  users.insert(&twin);
  for (size_t next = 0; next < users.size(); ++next) {
    for (User* user : users[next]->users()) {
      if (auto* const instruction = dyn_cast<Instruction>(user)) functions.insert(instruction->getFunction());
      if (isa<ConstantExpr>(user)) users.insert(user);
    }
  }
  for (Function* function : functions) {
    for (const memory_access& access : accesses_of(*function)) {
      if (access.object() != &twin) continue;
      IRBuilder<> builder(access.at);
      call_named(builder, "lockstep_host_twin", builder.getVoidTy(),
                 {builder.CreateGlobalString(title), builder.getInt32(access.writes ? 1 : 0)})
          ->setDoesNotThrow();
    }
  }
}

}  // namespace lockstep::compiler
