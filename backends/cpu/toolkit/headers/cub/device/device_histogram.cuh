#error "<cub/device/device_histogram.cuh> is not supported on the CPU"
