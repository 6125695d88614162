#error "<cub/thread/thread_scan.cuh> is not supported on the CPU"
