// The one type that the runtime API and the driver API both define.
#pragma once

// NOLINTBEGIN(modernize-use-using)

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

// NOLINTEND(modernize-use-using)
