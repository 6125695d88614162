#error "<cub/device/device_memcpy.cuh> is not supported on the CPU"
