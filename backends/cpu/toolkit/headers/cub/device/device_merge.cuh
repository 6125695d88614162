#error "<cub/device/device_merge.cuh> is not supported on the CPU"
