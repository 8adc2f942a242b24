// Applies the rules that only some versions of LLVM have, and finds the versions that read a module.
#include "ir/verify/verifier.h"

// The oldest version whose rules irtx knows in full.
enum { OLDEST_CHECKED = 14 };

static bool versions_cover(Versions outer, Versions inner) {
    return outer.from <= inner.from && inner.until <= outer.until;
}

Version only_version(const Verifier *verifier) {
    Versions versions = verifier->module->dialect.versions;
    return versions.from == versions.until ? versions.from : 0;
}

DialectSurvey make_survey(const Verifier *verifier, const Module *module) {
    return (verifier->is_strict ? survey_parsed_dialect : survey_dialect)(module);
}

const DialectSurvey *survey_for(Verifier *verifier) {
    finish_early_survey(verifier);
    if (!verifier->has_survey)
        verifier->survey = make_survey(verifier, verifier->module);
    verifier->has_survey = true;
    return &verifier->survey;
}

// Each version keeps the objection that comes first in the text.
static void note_objection(Verifier *verifier, Version version, Place place, const char *reason) {
    VersionLimit *known = &verifier->objections[version];
    if (!known->reason || place < known->place)
        *known = (VersionLimit){version, reason, place};
}

static void note_construct_objections(Verifier *verifier, const Construct *construct) {
    const char *reason = NULL;
    for (Version version = OLDEST_LLVM; construct->name && version <= NEWEST_LLVM; version++) {
        if (versions_hold(construct->versions, version))
            continue;
        reason = reason ? reason : construct_objection(verifier->module->context, construct, 0);
        note_objection(verifier, version, construct->place, reason);
    }
}

// The versions that the module's syntax leaves. If it leaves none, they are those that have its newest construct.
static Versions candidate_versions(Verifier *verifier) {
    const Module *module = verifier->module;
    Versions *candidates = &verifier->candidates;
    if (only_version(verifier))
        return module->dialect.versions;
    if (candidates->from)
        return *candidates;
    DialectSurvey survey = *survey_for(verifier);
    *candidates = intersect_versions(module->dialect.versions, survey_versions(&survey));
    if (verifier->is_strict) {
        note_construct_objections(verifier, &survey.from);
        note_construct_objections(verifier, &survey.until);
        for (uint32_t i = 0; i < module->text_forms.count; i++) {
            const Construct *construct = &module->text_forms.items[i].construct;
            if (construct->versions.from == NEVER)
                continue;
            note_construct_objections(verifier, construct);
            *candidates = intersect_versions(*candidates, construct->versions);
        }
        if (candidates->from < OLDEST_CHECKED && candidates->until >= OLDEST_CHECKED)
            candidates->from = OLDEST_CHECKED;
    }
    if (candidates->from > candidates->until)
        candidates->until = NEWEST_LLVM;
    return *candidates;
}

bool rule_may_hold(const Verifier *verifier, Versions versions) {
    Dialect dialect = verifier->module->dialect;
    if (verifier->is_strict || only_version(verifier))
        return versions.from <= dialect.versions.until && dialect.versions.from <= versions.until;
    return versions.until >= dialect.versions.until;
}

bool rule_holds(Verifier *verifier, Versions versions) {
    return rule_may_hold(verifier, versions) && (versions_cover(versions, verifier->module->dialect.versions) ||
                                                 versions_cover(versions, candidate_versions(verifier)));
}

Version first_to_mean(const Verifier *verifier, Version from) {
    return verifier->is_strict || only_version(verifier) ? from : OLDEST_LLVM;
}

Version assumed_version(Verifier *verifier) {
    return dialect_assumed_version((Dialect){candidate_versions(verifier), verifier->module->dialect.pointers, 0});
}

static bool adds_objection(const Verifier *verifier, Versions versions) {
    for (Version version = versions.from; version <= versions.until; version++)
        if (!verifier->objections[version].reason && versions_hold(verifier->candidates, version))
            return true;
    return false;
}

bool break_rule(Verifier *verifier, Version from, Version until, const char *format, ...) {
    Context *context = verifier->module->context;
    Versions versions = {from, until};
    bool is_error = rule_holds(verifier, versions);
    if (!is_error && !(verifier->is_strict && adds_objection(verifier, versions)))
        return false;
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_format_list(context, format, arguments);
    va_end(arguments);
    // With one version, a rule's own range is told only if it has been worked out.
    if ((from > OLDEST_CHECKED || until < NEWEST_LLVM) && (from < until || !only_version(verifier))) {
        Versions shown = {from > OLDEST_CHECKED ? from : OLDEST_LLVM, until};
        reason = arena_format(context, "in %s, %s", versions_string(context, shown), reason);
    }
    require(verifier, !is_error, "%s", reason);
    verifier->has_finding = true;
    for (Version version = from; version <= until; version++)
        note_objection(verifier, version, verifier->place, reason);
    return false;
}

static void report_construct(const Module *module, const Construct *construct) {
    module_error(module, construct->place, "%s",
                 construct_objection(module->context, construct, module->dialect.versions.until));
}

void verify_constructs(Verifier *verifier) {
    const Module *module = verifier->module;
    Version wanted = only_version(verifier);
    if (wanted) {
        DialectSurvey survey = *survey_for(verifier);
        for (uint32_t i = 0; i < survey.lacked.count; i++)
            report_construct(module, &survey.lacked.items[i]);
    }
    for (uint32_t i = 0; i < module->text_forms.count; i++) {
        const TextForm *found = &module->text_forms.items[i];
        Versions versions = found->construct.versions;
        bool is_printed = found->form == SYNTAX_inexact_decimal || found->form == SYNTAX_wide_decimal ||
                          found->form == SYNTAX_recursive_struct;
        if ((verifier->is_strict || is_printed) && (wanted ? !versions_hold(versions, wanted) : versions.from == NEVER))
            report_construct(module, &found->construct);
    }
}

// Every version has an objection. That of the newest candidate is the error, and another's tells why it must be that.
static _Noreturn void reject_for_all_versions(Verifier *verifier) {
    const VersionLimit *objections = verifier->objections;
    Version version = candidate_versions(verifier).until, older = version;
    while (older > OLDEST_LLVM && objections[older].reason == objections[version].reason)
        older--;
    if (objections[older].reason)
        module_note(verifier->module, objections[older].place, "%s", objections[older].reason);
    module_fail(verifier->module, objections[version].place, "%s%s", objections[version].reason,
                objections[older].reason ? ", so no version reads this module" : "");
}

void find_readers(Verifier *verifier) {
    Versions candidates = candidate_versions(verifier);
    const VersionLimit *objections = verifier->objections;
    Version until = candidates.until;
    while (until >= candidates.from && objections[until].reason)
        until--;
    if (until < candidates.from)
        reject_for_all_versions(verifier);
    Version from = until;
    while (from > candidates.from && !objections[from - 1].reason)
        from--;
    ReaderRange range = {objections[from - 1], objections[until + 1]};
    if (from == OLDEST_CHECKED)
        range.from.reason = NULL;
    range.from.version = from;
    range.until.version = until;
    verifier->readers = range;
}
