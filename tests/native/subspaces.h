/* subspaces.h: a trial of the Boolean functions' terms, and of what they do in subspaces. */
#ifndef MBG_TEST_SUBSPACES_H
#define MBG_TEST_SUBSPACES_H
#include "trials.h"

trial subspaces_trial(void);

#endif
