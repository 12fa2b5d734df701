package deploy

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/testing/cluster/controlplane"
	"github.com/nameplate/nameplate/internal/testing/cluster/crds"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

func TestNoChangeIsOnlyRead(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	set := s.shop(migration)
	s.apply(set)
	s.scale("kube-controller-manager", "web", "4")
	s.patch("mesh", "apps/v1", "Deployment", "shop-worker", `{"metadata": {"labels": {"meshed": "true"}}}`)
	s.assertSettled(set)
	assert.Empty(t, s.proxy.calls(func(c call) bool { return c.dryRun }))
	for _, text := range s.proxy.calls(func(call) bool { return true }) {
		assert.Regexp(t, `^GET \w+/`, text, "a list would grow with the objects of other releases")
	}
	assert.Equal(t, []string{"deployed"}, s.history())
}

func TestDrift(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	set := s.shop()
	s.apply(set)

	s.Delete(controlplane.Object("v1", "Service", "shop-web"))
	s.patch("kubectl-edit", "v1", "ConfigMap", "shop-settings", `{"data": {"MODE": null, "THEIRS": "x"}}`)
	assert.Equal(t, map[string]rollout.Action{"Service shop-web": rollout.Create, "ConfigMap shop-settings": rollout.Update}, actions(s.apply(set).Plan))
	assert.Equal(t, map[string]any{"MODE": "fast", "THEIRS": "x"}, s.Get("v1", "ConfigMap", "shop-settings").Object["data"])

	s.patch("kubectl-edit", "v1", "Service", "shop-web", `{"spec": {"selector": {"extra": "x"}}}`)
	assert.Contains(t, s.blocked(set), `"kubectl-edit" owns spec.selector`)
	s.apply(set, force)
	s.assertSettled(set)
}

func TestScaledByHandThenANewImage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.apply(s.shop(migration))
	s.scale("kubectl", "worker", "3")
	next := s.shop(migration, tag("2"))
	assert.Contains(t, s.blocked(next), `"kubectl" with subresource "scale" owns spec.replicas`)
	s.apply(next, force)
	assert.EqualValues(t, 2, s.replicas("worker"))
	s.assertNoOverlap()
}

func TestReplicasAreLeftToAnAutoscaler(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const worker = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: shop-worker}, spec: {replicas: 3, selector: {matchLabels: {app: w}},
  template: {metadata: {labels: {app: w}}, spec: {containers: [{name: main, image: "shop:1"}]}}}}`
	const scaler = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: w},
  spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop-worker}}}`
	s.apply(s.parse(worker))
	both := s.parse(worker + "\n---\n" + scaler)
	assert.Equal(t, map[string]rollout.Action{"HorizontalPodAutoscaler w": rollout.Create}, actions(s.apply(both).Plan))
	assert.EqualValues(t, 3, s.replicas("worker"), "it does not fall to 1")
	s.scale("kube-controller-manager", "worker", "5")
	s.assertSettled(both)

	s.apply(s.parse(worker), force)
	s.MustApply(s.parse(scaler)...) // one that is no part of the release
	s.scale("kube-controller-manager", "worker", "4")
	s.apply(s.parse(strings.Replace(worker, "shop:1", "shop:2", 1)))
	assert.EqualValues(t, 4, s.replicas("worker"))
}

func TestObjectsOfOthersBlock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const values = `{app: {name: shop}, secrets: {db: {stringData: {PASSWORD: ` + password + `}}}}`
	s.release.Name = "a"
	s.apply(s.render(values))
	uid := s.owned()["Secret a-shop-db"]

	s.release.Name = "a-shop"
	assert.Contains(t, s.blocked(s.render(values), force), `belongs to release "a"`)
	s.apply(s.render(values), takeOver)
	assert.Equal(t, uid, s.owned()["Secret a-shop-db"])

	s.release.Name = "a"
	assert.Contains(t, s.uninstall().Plan.Text(), `it now belongs to release "a-shop"`)
	s.Get("v1", "Secret", "a-shop-db")

	s.MustRun("kubectl", "create", "configmap", "loose", "-n", s.Name)
	loose := s.parse(`{apiVersion: v1, kind: ConfigMap, metadata: {name: loose}}`)
	assert.Contains(t, s.blocked(loose), "belongs to no release")
	s.apply(loose, takeOver)
	s.assertSettled(loose)
}

func TestOneNameInTwoNamespaces(t *testing.T) {
	t.Parallel()
	s, other := newSite(t), newSite(t)
	role := s.parse(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $NS}}`)
	s.apply(role)
	assert.Contains(t, other.blocked(role), `release "shop" in namespace "`+s.Name+`"`)
}

func TestObjectCreatedAfterThePlanIsNotOverwritten(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.proxy.before("PATCH configmaps/", func() {
		s.MustApply(s.parse(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {nameplate/owner: other}}, data: {by: other}}`)...)
	})
	_, err := s.try(s.parse(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {by: shop}}`))
	require.ErrorContains(t, err, `belongs to release "other"`)
	assert.Equal(t, "other", nested.String(s.Get("v1", "ConfigMap", "a").Object, "data", "by"))
}

func TestReleaseWithNoRecordIsTakenUp(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"--server-side", "--server-side=false"} {
		start := func(t *testing.T) *site {
			t.Parallel()
			s := newSite(t)
			s.shell(`nameplate render shop -n $NS -f shop.yaml -f migration.yaml | kubectl apply --field-manager nameplate -f - ` + mode)
			s.MustRun("kubectl", "wait", "-n", s.Name, "--timeout=90s", "--for=condition=Complete", "job", "--all")
			s.MustRun("kubectl", "wait", "-n", s.Name, "--timeout=90s", "--for=condition=Available", "deployment", "--all")
			return s
		}
		t.Run(mode+"/with no pod replaced", func(t *testing.T) {
			s := start(t)
			before, pods, set := s.owned(), s.podUIDs(), s.shop(migration)
			plan := s.apply(set).Plan
			assert.Zero(t, plan.Count(rollout.Roll)+plan.Count(rollout.Create), plan.Text())
			assert.Equal(t, before, s.owned())
			assert.Equal(t, pods, s.podUIDs())
			s.assertSettled(set)
			assert.Contains(t, s.blocked(s.shop(migration, "--set claims.uploads=null,parts.web.volumes=null")), "PersistentVolumeClaim")
		})
		t.Run(mode+"/and still stops for a migration", func(t *testing.T) {
			s := start(t)
			_, before := s.node.seen()
			_, err := s.try(s.shop(migration, tag("fails"), "--set parts.worker=null"))
			require.ErrorContains(t, err, "the migration failed")
			plan := s.apply(s.shop(migration, tag("2"), "--set parts.worker=null"), func(o *deploy.Options) { o.Plan = []rollout.Option{rollout.ShowValues()} }).Plan
			assert.NotContains(t, s.log(), base64.StdEncoding.EncodeToString([]byte(password)), "kubectl keeps a copy of a Secret in an annotation")
			_, overlaps := s.node.seen()
			assert.Equal(t, before, overlaps)
			assert.Contains(t, left(plan), "Deployment shop-worker")
			assert.EqualValues(t, 2, s.replicas("worker"), "what no record lists is stopped and started, but not deleted")
		})
	}
}

func (s *site) podUIDs() (uids []string) {
	for _, pod := range s.List("v1", "Pod", "") {
		uids = append(uids, string(pod.GetUID()))
	}
	return uids
}

func TestGeneratedSecretKeepsItsMetadata(t *testing.T) {
	t.Parallel()
	crds.Install(t)
	s := newSite(t)
	const secret = `{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: password, labels: {version: "1"}},
  spec: {refreshPolicy: OnChange, dataFrom: [{sourceRef: {generatorRef: {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password, name: p}}}]}}`
	s.MustApply(s.parse(secret)...)
	next := s.parse(strings.Replace(secret, `"1"`, `"2"`, 1))
	s.apply(next, takeOver)
	s.assertSettled(next)
	live := s.Get("external-secrets.io/v1", "ExternalSecret", "password")
	assert.Equal(t, map[string]string{"version": "1"}, live.GetLabels())
	assert.Empty(t, live.GetAnnotations())
	assert.EqualValues(t, 1, live.GetGeneration())
}
