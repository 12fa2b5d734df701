package kube

import (
	"math/bits"
	"strconv"
	"strings"
)

// The minor versions of the oldest and the newest Kubernetes that are supported.
const (
	Oldest = 33
	Newest = 37
)

// Versions is a set of supported Kubernetes versions.
type Versions uint8

// AllVersions has every supported version.
const AllVersions Versions = 1<<(Newest-Oldest+1) - 1

// Since has the supported versions from 1.minor on.
func Since(minor int) Versions { return AllVersions &^ (1<<max(minor-Oldest, 0) - 1) }

// Before has the supported versions before 1.minor.
func Before(minor int) Versions { return AllVersions &^ Since(minor) }

// Only has the version 1.minor, if that is supported.
func Only(minor int) Versions { return Since(minor) & Before(minor+1) }

// asVersion is the version that a computation runs as. It records which other versions would have taken the same
// branches, so that the computation need not be repeated for them.
type asVersion struct {
	version Versions
	alike   Versions // those for which each answer of in has been the same
}

// in reports whether the version is one of a set.
func (as *asVersion) in(set Versions) bool {
	if as.version&set == 0 {
		as.alike &^= set
		return false
	}
	as.alike &= set
	return true
}

// distinct yields the newest of the versions, then the newest that was not alike, and so on.
func (v Versions) distinct(yield func(*asVersion) bool) {
	for v != 0 {
		as := asVersion{version: 1 << (bits.Len8(uint8(v)) - 1), alike: v}
		if !yield(&as) {
			return
		}
		v &^= as.alike
	}
}

// String gives the set as "1.33", "1.33 and 1.34" or "1.35 to 1.37".
func (v Versions) String() string {
	var names []string
	for minor := Oldest; minor <= Newest; minor++ {
		if v&Only(minor) != 0 {
			names = append(names, "1."+strconv.Itoa(minor))
		}
	}
	if n := len(names); n > 2 && v>>bits.TrailingZeros8(uint8(v)) == 1<<n-1 {
		return names[0] + " to " + names[n-1]
	}
	return strings.Join(names, " and ")
}
