package compat

import (
	"slices"
	"strings"
)

// A status is described by its own entry, or else by its range, as in "4XX", or else by "default". So one that comes
// or goes is compared with the entry that stood for it, or now does.

// statuses is the responses of an operation.
type statuses struct{ *node }

func (w walk) responses(old, now *node) {
	was, is := statuses{old.resolved()}, statuses{now.resolved()}
	w.each(old, now, func(status string, old, now *node) {
		w := w.at("the %s response of %s", status, w.what)
		switch {
		case strings.HasPrefix(status, "x-"):
			w.same(status, old, now)
		case now == nil:
			w.responseRemoved(status, was, is)
		case old == nil:
			w.responseAdded(status, was, is)
		default:
			w.response(old, now)
		}
	})
}

// A client must expect any error, and may look for one exact success.
func (w walk) responseAdded(status string, old, now statuses) {
	wider := old.standingFor(status)
	isNewSuccess := isSuccess(status) && wider == ""
	w.changed(compatible, either(isNewSuccess, mayBreak, compatible), "response-added", now.get(status).Place,
		"%s was added", w.what)
	w.follow(nil, now.get(status))
	w.resolves(now.get(status))
	if wider != "" {
		w.at("%s (formerly %s)", w.what, wider).response(old.get(wider), now.get(status))
	}
}

func (w walk) responseRemoved(status string, old, now statuses) {
	ifRead := compatible
	if isSuccess(status) || (status == "default" && !old.namesSuccess()) {
		isNarrowed := slices.ContainsFunc(sortedKeys(now.members()), func(other string) bool {
			return isSuccess(other) && old.get(other) == nil && old.standingFor(other) == status
		})
		ifRead = either(isNarrowed, mayBreak, breaking)
	}
	w.changed(breaking, ifRead, "response-removed", old.get(status).base(), "%s was removed", w.what)
	w.follow(old.get(status), nil)
	wider := now.standingFor(status)
	if wider != "" {
		w.at("%s (now %s)", w.what, wider).response(old.get(status), now.get(wider))
	}
}

func (w walk) response(old, now *node) {
	old, now, ok := w.follow(old, now)
	if ok {
		w.headers(old.get("headers"), now.get("headers"))
		w.content(old.get("content"), now.get("content"))
		w.rest(old, now, "headers", "content")
	}
}

func isSuccess(status string) bool {
	return strings.HasPrefix(status, "2") || strings.HasPrefix(status, "3")
}

func (s statuses) namesSuccess() bool {
	return slices.ContainsFunc(sortedKeys(s.members()), func(status string) bool {
		return strings.HasPrefix(status, "2")
	})
}

// standingFor returns the entry that describes a status which has none of its own, or "".
// Beside a success, "default" is taken to describe the errors.
func (s statuses) standingFor(status string) string {
	if len(status) != 3 {
		return ""
	}
	for _, wider := range []string{status[:1] + "XX", status[:1] + "xx"} {
		if s.get(wider) != nil {
			return wider
		}
	}
	if s.get("default") == nil || (isSuccess(status) && s.namesSuccess()) {
		return ""
	}
	return "default"
}
