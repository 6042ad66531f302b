#include "Orochi/OrochiCollectives.h"
