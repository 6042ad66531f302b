/* The host's functions of cuRAND or hipRAND. It is included with ORO_RAND(name) and ORO_RAND_VALUE(NAME) for the
 * prefixes, and ORO_RAND_TYPE(cuda, hip) for the numbers that differ. */

typedef enum ORO_RAND(Status) {
    ORO_RAND_VALUE(STATUS_SUCCESS) = 0,
    ORO_RAND_VALUE(STATUS_VERSION_MISMATCH) = 100,
    ORO_RAND_VALUE(STATUS_NOT_INITIALIZED) = 101,
    ORO_RAND_VALUE(STATUS_ALLOCATION_FAILED) = 102,
    ORO_RAND_VALUE(STATUS_TYPE_ERROR) = 103,
    ORO_RAND_VALUE(STATUS_OUT_OF_RANGE) = 104,
    ORO_RAND_VALUE(STATUS_LENGTH_NOT_MULTIPLE) = 105,
    ORO_RAND_VALUE(STATUS_DOUBLE_PRECISION_REQUIRED) = 106,
    ORO_RAND_VALUE(STATUS_LAUNCH_FAILURE) = 201,
    ORO_RAND_VALUE(STATUS_PREEXISTING_FAILURE) = 202,
    ORO_RAND_VALUE(STATUS_INITIALIZATION_FAILED) = 203,
    ORO_RAND_VALUE(STATUS_ARCH_MISMATCH) = 204,
    ORO_RAND_VALUE(STATUS_INTERNAL_ERROR) = 999,
    ORO_RAND_VALUE(STATUS_NOT_IMPLEMENTED) = 1000
} ORO_RAND(Status_t);

typedef enum ORO_RAND(RngType) {
    ORO_RAND_VALUE(RNG_PSEUDO_DEFAULT) = ORO_RAND_TYPE(100, 400),
    ORO_RAND_VALUE(RNG_PSEUDO_XORWOW) = ORO_RAND_TYPE(101, 401),
    ORO_RAND_VALUE(RNG_PSEUDO_PHILOX4_32_10) = ORO_RAND_TYPE(161, 405)
} ORO_RAND(RngType_t);

typedef enum ORO_RAND(Ordering) {
    ORO_RAND_VALUE(ORDERING_PSEUDO_BEST) = 100,
    ORO_RAND_VALUE(ORDERING_PSEUDO_DEFAULT) = 101,
    ORO_RAND_VALUE(ORDERING_PSEUDO_LEGACY) = 103
} ORO_RAND(Ordering_t);

typedef struct curandGenerator_st* ORO_RAND(Generator_t);

#define ORO_RAND_CALL(name, parameters, arguments)                                                                     \
    ORO_LINKAGE int oro_curand##name parameters;                                                                       \
    ORO_STATIC ORO_RAND(Status_t) ORO_RAND(name) parameters { return (ORO_RAND(Status_t))oro_curand##name arguments; }
#define ORO_RAND_ON(name, Type, value) ORO_RAND_CALL(name, (struct curandGenerator_st * g, Type value), (g, value))
#define ORO_RAND_FILL(name, T) ORO_RAND_CALL(name, (struct curandGenerator_st * g, T * out, size_t n), (g, out, n))
#define ORO_RAND_NORMAL(name, T)                                                                                       \
    ORO_RAND_CALL(name, (struct curandGenerator_st * g, T * out, size_t n, T mean, T deviation),                       \
                  (g, out, n, mean, deviation))

ORO_RAND_CALL(CreateGenerator, (struct curandGenerator_st * *g, int type), (g, type))
ORO_RAND_CALL(CreateGeneratorHost, (struct curandGenerator_st * *g, int type), (g, type))
ORO_RAND_CALL(DestroyGenerator, (struct curandGenerator_st * g), (g))
ORO_RAND_CALL(GenerateSeeds, (struct curandGenerator_st * g), (g))
ORO_RAND_CALL(GetVersion, (int* version), (version))
ORO_RAND_ON(SetStream, void*, stream)
ORO_RAND_ON(SetPseudoRandomGeneratorSeed, unsigned long long, seed)
ORO_RAND_ON(SetGeneratorOffset, unsigned long long, offset)
ORO_RAND_ON(SetGeneratorOrdering, int, ordering)
ORO_RAND_FILL(Generate, unsigned)
ORO_RAND_FILL(GenerateUniform, float)
ORO_RAND_FILL(GenerateUniformDouble, double)
ORO_RAND_NORMAL(GenerateNormal, float)
ORO_RAND_NORMAL(GenerateNormalDouble, double)
ORO_RAND_NORMAL(GenerateLogNormal, float)
ORO_RAND_NORMAL(GenerateLogNormalDouble, double)

#undef ORO_RAND_CALL
#undef ORO_RAND_ON
#undef ORO_RAND_FILL
#undef ORO_RAND_NORMAL
#undef ORO_RAND
#undef ORO_RAND_VALUE
#undef ORO_RAND_TYPE
