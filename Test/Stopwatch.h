// Where clients of AMD's Orochi find it.
#pragma once

#include "../Orochi/Stopwatch.h"
