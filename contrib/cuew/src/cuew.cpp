// Clients of AMD's Orochi list this file. What they need of it is in Orochi/Orochi.cpp.
#include "../../../Orochi/abi/export.h"
