// Every annotation of a module, as plain records. docs/annotations.md describes the fields.
#ifndef IRTX_PASSES_ANNOTATIONS_LIST_H
#define IRTX_PASSES_ANNOTATIONS_LIST_H

#include "passes/annotations/directives.h"
#include "passes/pass.h"
#include "support/output.h"

typedef enum {
    SITE_FUNCTION,
    SITE_VARIABLE,
    SITE_PARAMETER,
    SITE_LOCAL,
    SITE_FIELD,
    SITE_EXPRESSION,
    SITE_UNRESOLVED,
} AnnotationSite;

// Each Text is NUL-terminated, and its `data` is NULL where the JSON has null. All last as long as the module.
typedef struct {
    AnnotationSite on;
    Text symbol, text, file;
    int64_t line; // -1 if it is no constant
    Text values;  // a JSON array
    List params;
    Text name;
    DirectiveKind directive;
    List indices; // of the directive
} AnnotationRecord;

typedef VECTOR(AnnotationRecord) AnnotationList;

// The entries of @llvm.global.annotations in their order, then the calls in each function. Warns as the
// `annotations` pass does, and does not change what is printed. Free the list with vector_free().
AnnotationList list_annotations(Module *module, PassHistory *history);

// "function", and so on.
const char *annotation_site_name(AnnotationSite site);

// An array with an object on each line, and a last newline.
void put_annotations_json(Output *output, AnnotationList list);

#endif
