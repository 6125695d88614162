#error "<cub/device/device_transform.cuh> is not supported on the CPU"
