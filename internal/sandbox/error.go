package sandbox

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/nameplate/nameplate/render/diag"
)

func problem(what, fix string, args ...any) *diag.Error {
	return &diag.Error{Problem: fmt.Sprintf(what, args...), Fix: fix}
}

const maxMessage = 4000

// text/template gives positions only as text. The action that it quotes is dropped, because it shows the meters,
// and so is Go's name for the data, which means nothing to the user.
var messagePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^template: (.*?):(\d+)(?::(\d+))?: (?:executing ".*?" at <.*?>: )?(?:error calling (?:_\w+: )?)?(.*?)(?: in type \S+)?$`)
})

// located turns a message of text/template about the named file into a fault at its line.
func located(name, message string) *diag.Error {
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage/2]+"…"+message[len(message)-maxMessage/2:], "")
	}
	parts := messagePattern().FindStringSubmatch(message)
	if parts == nil {
		return &diag.Error{File: name, Problem: message}
	}
	e := &diag.Error{File: parts[1], Problem: parts[4]}
	e.Line, _ = strconv.Atoi(parts[2]) // digits, by the pattern
	if offset, err := strconv.Atoi(parts[3]); err == nil {
		e.Column = offset + 1
	}
	return e
}
