package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nameplate/nameplate/internal/resolve/verify"
	"github.com/nameplate/nameplate/render/values"
)

func TestScrapeTimeoutIsComparedOnlyWithAValidInterval(t *testing.T) {
	tests := []struct {
		interval, timeout string
		faults            int
	}{
		{"1m", "60s", 0},
		{"1m", "1m1ms", 1},
		{"1w", "6d24h", 0},
		{"52w", "1y", 1},
		{"", "10s", 0},
		{"30", "10s", 0}, // the fault is the interval's, which has no unit
	}
	for _, tt := range tests {
		assert.Len(t, verify.Fields(&values.Endpoint{Interval: tt.interval, ScrapeTimeout: tt.timeout}, nil), tt.faults, "%+v", tt)
	}
}
