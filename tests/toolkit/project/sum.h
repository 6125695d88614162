#pragma once

#ifdef __cplusplus
extern "C"
#endif
    void
    add_on_device(int* total);
