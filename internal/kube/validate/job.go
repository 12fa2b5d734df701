package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/syntax"
)

func (c checker) job(job *batchv1.Job) fault.List {
	spec, meta := &job.Spec, job.ObjectMeta
	if maps.Equal(meta.Labels, spec.Template.Labels) { // the server's default, whose faults are the template's
		meta.Labels = nil
	}
	if ptr.Deref(spec.ManualSelector, false) {
		return append(c.objectMeta(kube.KindOf("", "Pod"), &meta), at(append(manualSelector(spec), c.jobSpec(spec)...), "spec")...) // its name goes in no label
	}
	kind := kube.KindOf("batch", "Job")
	// The server copies the name to labels, which would repeat its fault.
	if f := c.name(kind, job.Name); f != nil && job.Name != "" {
		return at(f, "metadata", "name")
	}
	return slices.Concat(c.objectMeta(kind, &meta), at(indexedHostName(job.Name, 0, spec), "metadata", "name"), at(generatedSelector(job), "spec"), at(c.jobSpec(spec), "spec"))
}

func manualSelector(spec *batchv1.JobSpec) fault.List {
	if spec.Selector != nil && len(spec.Selector.MatchLabels)+len(spec.Selector.MatchExpressions) == 0 {
		return nil
	}
	return selectsOwnPods(spec.Selector, spec.Template.Labels)
}

const ownSelector = "the API server makes the selector of a Job, and refuses this one"

// generatedSelector allows a selector only what the server would have made of it, as in a Job that was read back.
func generatedSelector(job *batchv1.Job) fault.List {
	selector := job.Spec.Selector
	if selector == nil {
		return nil
	}
	uid := cmp.Or(selector.MatchLabels[batchv1.ControllerUidLabel], kube.Allocated)
	made := map[string]string{"job-name": job.Name, batchv1.JobNameLabel: job.Name, "controller-uid": uid, batchv1.ControllerUidLabel: uid}
	return first(at(first(labelSelector(selector), refuse(!selects(selector, made), ownSelector, "remove it")), "selector"), matchesTemplate(selector, job.Spec.Template.Labels))
}

func (c checker) jobSpec(spec *batchv1.JobSpec) fault.List {
	pod := &spec.Template.Spec
	f := podTemplate(&spec.Template, c.podSpec(pod, nil))
	f.Under(refuse(pod.RestartPolicy == "" || pod.RestartPolicy == corev1.RestartPolicyAlways, "the pods of a Job must end", "use Never or OnFailure"), "template", "spec", "restartPolicy")
	f.Under(ifSet(spec.Parallelism, nonNegative), "parallelism")
	f.Under(ifSet(spec.Completions, nonNegative), "completions")
	f.Under(ifSet(spec.ActiveDeadlineSeconds, nonNegative), "activeDeadlineSeconds")
	f.Under(ifSet(spec.BackoffLimit, nonNegative), "backoffLimit")
	f.Under(ifSet(spec.TTLSecondsAfterFinished, nonNegative), "ttlSecondsAfterFinished")
	f.Under(ifSet(spec.ManagedBy, func(name string) fault.List { return controllerName(name, syntax.MaxLabel) }), "managedBy")
	f.Under(enumIfSet(spec.CompletionMode, batchv1.NonIndexedCompletion, batchv1.IndexedCompletion), "completionMode")
	f.Under(enumIfSet(spec.PodReplacementPolicy, batchv1.TerminatingOrFailed, batchv1.Failed), "podReplacementPolicy")
	if policy := spec.PodFailurePolicy; policy != nil {
		f.Under(notWith(ptr.Deref(spec.PodReplacementPolicy, "") == batchv1.TerminatingOrFailed, true, "podFailurePolicy"), "podReplacementPolicy")
		f.Under(onlyWith(true, pod.RestartPolicy == corev1.RestartPolicyNever, "the pod's restartPolicy: Never"), "podFailurePolicy")
		f.Under(atMost(policy.Rules, 20), "podFailurePolicy", "rules")
		f.Under(each(policy.Rules, func(rule *batchv1.PodFailurePolicyRule) fault.List { return failureRule(rule, spec) }), "podFailurePolicy", "rules")
	}
	if isIndexed(spec) {
		return append(f, indexedJob(spec)...)
	}
	return append(f, forbid("this is allowed only with completionMode: Indexed", "remove it, or set completionMode: Indexed",
		member{"backoffLimitPerIndex", spec.BackoffLimitPerIndex != nil}, member{"maxFailedIndexes", spec.MaxFailedIndexes != nil},
		member{"successPolicy", spec.SuccessPolicy != nil})...)
}

// indexedHostName checks that the pods of an Indexed Job can have their index in a host name. The Job's own name
// has extra characters after name.
func indexedHostName(name string, extra int, spec *batchv1.JobSpec) fault.List {
	last := ptr.Deref(spec.Completions, 1) - 1
	if !isIndexed(spec) || last < 0 || name == "" {
		return nil
	}
	return refuse(!syntax.DNSLabel(name+strings.Repeat("0", extra)+"-"+strconv.Itoa(int(last))),
		"the pods of an Indexed Job need this name and their index to make a host name", "shorten the name, and leave out dots")
}

func isIndexed(spec *batchv1.JobSpec) bool {
	return ptr.Deref(spec.CompletionMode, "") == batchv1.IndexedCompletion
}

func controllerName(name string, limit int) fault.List {
	domain, path, _ := strings.Cut(name, "/")
	valid := len(name) <= limit && syntax.DNSSubdomain(domain) && path != "" && only(path, "/-._~%!$&'()*+,;=:")
	return format(valid, name, "the name of a controller", "write it like example.org/controller, and keep it short")
}

func indexedJob(spec *batchv1.JobSpec) (f fault.List) {
	completions, limit := int64(max(ptr.Deref(spec.Completions, 1), 0)), int64(100_000)
	f.Under(onlyWith(spec.Parallelism != nil, spec.Completions != nil, "completions, in an indexed Job"), "parallelism")
	if spec.BackoffLimitPerIndex != nil && completions > limit {
		limit = 10_000
		f.Under(onlyWith(true, spec.MaxFailedIndexes != nil, "maxFailedIndexes, past 100000 completions"), "backoffLimitPerIndex")
	}
	f.Under(between(max(ptr.Deref(spec.Parallelism, 0), 0), 0, limit), "parallelism")
	f.Under(ifSet(spec.BackoffLimitPerIndex, nonNegative), "backoffLimitPerIndex")
	f.Under(onlyWith(spec.MaxFailedIndexes != nil, spec.BackoffLimitPerIndex != nil, "backoffLimitPerIndex"), "maxFailedIndexes")
	f.Under(betweenIfSet(spec.MaxFailedIndexes, 0, min(completions, limit)), "maxFailedIndexes")
	if policy := spec.SuccessPolicy; policy != nil {
		f.Under(oneTo(20, policy.Rules), "successPolicy", "rules")
		f.Under(each(policy.Rules, func(rule *batchv1.SuccessPolicyRule) fault.List { return successRule(rule, completions) }), "successPolicy", "rules")
	}
	return f
}

func successRule(rule *batchv1.SuccessPolicyRule, completions int64) fault.List {
	f := atLeastOne(member{"succeededIndexes", rule.SucceededIndexes != nil}, member{"succeededCount", rule.SucceededCount != nil})
	most := completions
	if rule.SucceededIndexes != nil {
		if count, ok := countIndexes(*rule.SucceededIndexes, completions); ok {
			most = count
		} else {
			f.Add(fault.At("succeededIndexes"), fmt.Sprintf("this is not a rising list of indexes below %d", completions), "write it like 0,2-4")
		}
	}
	f.Under(betweenIfSet(rule.SucceededCount, 0, most), "succeededCount")
	return f
}

// countIndexes counts the indexes in a list such as "0,2-4", which must rise and stay below limit.
func countIndexes(list string, limit int64) (count int64, ok bool) {
	if list == "" {
		return 0, true
	}
	previous := int64(-1)
	for interval := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(interval, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseInt(from, 10, 32)
		last, errLast := strconv.ParseInt(to, 10, 32)
		if errFirst != nil || errLast != nil || first <= previous || isRange && last <= first || last >= limit {
			return 0, false
		}
		count, previous = count+last-first+1, last
	}
	return count, true
}

func failureRule(rule *batchv1.PodFailurePolicyRule, spec *batchv1.JobSpec) fault.List {
	f := exactlyOne(member{"onExitCodes", rule.OnExitCodes != nil}, member{"onPodConditions", len(rule.OnPodConditions) > 0})
	f.Under(enum(rule.Action, "FailJob", "FailIndex", "Ignore", "Count"), "action")
	f.Under(onlyWith(rule.Action == batchv1.PodFailurePolicyActionFailIndex, spec.BackoffLimitPerIndex != nil, "backoffLimitPerIndex"), "action")
	f.Under(optional(rule.OnExitCodes, exitCodes), "onExitCodes")
	if codes := rule.OnExitCodes; codes != nil && codes.ContainerName != nil {
		f.Under(missing(hasContainer(&spec.Template.Spec, *codes.ContainerName), "container", *codes.ContainerName), "onExitCodes", "containerName")
	}
	f.Under(atMost(rule.OnPodConditions, 20), "onPodConditions")
	f.Under(each(rule.OnPodConditions, func(pattern *batchv1.PodFailurePolicyOnPodConditionsPattern) (f fault.List) {
		f.Under(qualifiedName(pattern.Type), "type")
		f.Under(optionalEnum(pattern.Status, corev1.ConditionTrue, corev1.ConditionFalse, corev1.ConditionUnknown), "status")
		return f
	}), "onPodConditions")
	return f
}

func exitCodes(codes *batchv1.PodFailurePolicyOnExitCodesRequirement) (f fault.List) {
	f.Under(enum(codes.Operator, "In", "NotIn"), "operator")
	f.Under(oneTo(255, codes.Values), "values")
	for i, code := range codes.Values[:min(len(codes.Values), 255)] {
		f.UnderItem(refuse(code == 0 && codes.Operator == "In", "0 is not a failure", "remove it"), i, "values")
		f.UnderItem(refuse(i > 0 && code <= codes.Values[i-1], "the codes do not rise", "sort them, and give each once"), i, "values")
	}
	return f
}
