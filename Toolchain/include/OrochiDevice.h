#include "Orochi/OrochiDevice.h"
