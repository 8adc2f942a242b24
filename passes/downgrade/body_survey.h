// What the first steps of the pass need to know of the bodies. A walk over a large module misses the cache at each
// instruction, so they share one.
#ifndef IRTX_PASSES_DOWNGRADE_BODY_SURVEY_H
#define IRTX_PASSES_DOWNGRADE_BODY_SURVEY_H

#include "ir/ir.h"

// A call that may close a cycle.
typedef struct {
    Value inst;
    Value callee; // a function with a body; 0 for a call through a pointer or an alias
} SurveyedCall;

// Where a function's entries start in each list of a BodySurvey. They end where those of the next start.
typedef struct {
    Value function;
    uint32_t checked, loops, calls;
} SurveyedFunction;

// How an instruction depends on the data layout for a type.
enum { ALIGNS_BY_TYPE = 1, STEPS_BY_TYPE = 2 };

typedef struct {
    bool wants_cycles;
    VECTOR(SurveyedFunction) functions; // those with a body, in order, and one more for the end
    IdVector layout_uses;               // by type: ALIGNS_BY_TYPE and the like
    // For passing.c and wide_integers.c: indirect and variadic calls, and what makes a half or has over 128 bits.
    IdVector checked;
    // These two stay empty unless cycles are wanted.
    IdVector loops; // the terminators that close them
    VECTOR(SurveyedCall) calls;
} BodySurvey;

// Fills a survey that is zeroed but for `wants_cycles`, or fills one anew.
void survey_bodies(BodySurvey *survey, const Module *module);
void free_body_survey(BodySurvey *survey, Context *context);

#endif
