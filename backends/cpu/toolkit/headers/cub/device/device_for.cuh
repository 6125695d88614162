#error "<cub/device/device_for.cuh> is not supported on the CPU"
