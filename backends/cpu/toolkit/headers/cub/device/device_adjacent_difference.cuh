#error "<cub/device/device_adjacent_difference.cuh> is not supported on the CPU"
