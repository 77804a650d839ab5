/* populations.h: a trial of populations with every part of their language. */
#ifndef MBG_TEST_POPULATIONS_H
#define MBG_TEST_POPULATIONS_H
#include "trials.h"

/* Its verdict's `flips` is a digest of all tables. With many founders, the lanes must grow. */
trial population_trial(uint64_t sample_count, bool has_many_founders);

#endif
