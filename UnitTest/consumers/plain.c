/* A C program: a cached compile, a launch and a sort. */
#include <Orochi/Orochi.h>
#ifndef WITHOUT_PRIMITIVES
#include <ParallelPrimitives/OrochiPrimitives.h>
#endif

#include <stdio.h>

int main(void) {
    int values[3] = {0, 0, 0};
    void* memory = NULL;
    void* arguments[] = {&memory};
    oroProgram program = NULL;
    oroFunction kernel = NULL;
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.source = "extern \"C\" __global__ void k(int* v) { v[threadIdx.x] = 9 - threadIdx.x; }";
    int failed = oroInitialize(ORO_API_AUTOMATIC, 0, NULL, NULL, NULL, NULL, NULL) ||
                 oroMalloc(&memory, sizeof values) || oroProgramBuild(&program, &desc) ||
                 oroProgramGetFunction(&kernel, program, "k") ||
                 oroModuleLaunchKernel(kernel, 1, 1, 1, 3, 1, 1, 0, NULL, arguments, NULL);
    int first = 9;
#ifndef WITHOUT_PRIMITIVES
    oroPrimitives primitives = NULL;
    const oroSortDesc sort = {sizeof sort, oroDataTypeInt32, 0, memory, memory, NULL, NULL, 3, 0, 32, 0};
    failed = failed || oroPrimitivesCreate(&primitives) || oroSort(primitives, &sort, NULL, NULL);
    first = 7;
#endif
    if (failed || oroMemcpy(values, memory, sizeof values, oroMemcpyDeviceToHost)) puts(oroGetLastErrorInfo()->message);
    return values[0] == first && values[1] == 8 ? 0 : 1;
}
