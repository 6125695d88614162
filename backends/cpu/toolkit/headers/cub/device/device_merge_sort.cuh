#error "<cub/device/device_merge_sort.cuh> is not supported on the CPU"
