#error "<cub/device/device_copy.cuh> is not supported on the CPU"
