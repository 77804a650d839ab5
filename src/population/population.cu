/* population.cu: a thread follows a whole population. The model is data to it, so this is compiled
 * once. The interpreter is called from many places, and so is not inlined. */
#define HAS_OPTIONAL 1
#include "population/step.h"
