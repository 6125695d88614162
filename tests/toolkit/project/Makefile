CUDA_HOME ?= /usr/local/cuda
CFLAGS = -I$(CUDA_HOME)/include

sum: main.o scale.o sum.o link.o
	$(CXX) $^ -L$(CUDA_HOME)/lib64 -lcudart -o $@

link.o: scale.o sum.o
	$(NVCC) -dlink $^ -o $@

%.o: %.cu
	$(NVCC) -O2 -gencode arch=compute_80,code=sm_80 -dc $< -o $@
