package compat

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// A concrete path is matched before a templated one, and OpenAPI leaves open which of two templates wins.
// So a new operation can take requests that went to another path.

// template is a path, cut at its slashes, with "{}" for each parameter.
type template struct {
	pathItem
	segments []string
}

func templatesOf(paths *node) (all []template) {
	for _, path := range sortedKeys(paths.members()) {
		if strings.HasPrefix(path, "/") {
			segments := strings.Split(pathParameter().ReplaceAllString(path, "{}"), "/")
			all = append(all, template{pathItem{path, paths.get(path).resolved()}, segments})
		}
	}
	return all
}

// takeovers reports each new operation that may get the requests of one that was there.
func (w walk) takeovers(old, now *node) {
	earlier := templatesOf(old)
	for _, later := range templatesOf(now) {
		// What it was is under the same path, or under one that named its parameters otherwise.
		former := old.get(later.path).resolved()
		for _, other := range earlier {
			if former == nil && now.get(other.path) == nil && slices.Equal(other.segments, later.segments) {
				former = other.node
			}
		}
		for _, method := range httpMethods() {
			if later.get(method) != nil && former.get(method) == nil {
				w.takeover(later, method, former == nil, earlier)
			}
		}
	}
}

// takeover judges one new operation. A new path can take every method, since a router may match the path first.
func (w walk) takeover(added template, method string, isNewPath bool, earlier []template) {
	for _, other := range earlier {
		isItself := !isNewPath && slices.Equal(other.segments, added.segments)
		if isItself || !added.competesWith(other) {
			continue
		}
		for _, taken := range httpMethods() {
			if other.get(taken) != nil && (isNewPath || taken == method) && other.mayAccept(taken, added) {
				loser := operationName(taken, other.path)
				w.about(loser).find(mayBreak, "requests-taken", added.Place,
					"the path %s may now take requests that went to %s", added.path, loser)
			}
		}
	}
}

// competesWith reports whether a URL can fit both paths, and the other is not the more specific.
func (t template) competesWith(other template) bool {
	if !slices.EqualFunc(t.segments, other.segments, segmentsOverlap) {
		return false
	}
	otherWins := slices.EqualFunc(t.segments, other.segments, func(own, others string) bool {
		return own == others || own == "{}" || !strings.Contains(others, "{}")
	})
	return !otherWins || slices.Equal(t.segments, other.segments)
}

// segmentsOverlap goes by the text before the first parameter and after the last.
func segmentsOverlap(a, b string) bool {
	if !strings.Contains(a, "{}") && !strings.Contains(b, "{}") {
		return a == b
	}
	first, second := strings.Split(a, "{}"), strings.Split(b, "{}")
	if len(first) > len(second) {
		first, second = second, first
	}
	start, end := first[0], first[len(first)-1]
	otherStart, otherEnd := second[0], second[len(second)-1]
	if len(first) == 1 {
		return len(start) > len(otherStart)+len(otherEnd) &&
			strings.HasPrefix(start, otherStart) && strings.HasSuffix(start, otherEnd)
	}
	return (strings.HasPrefix(start, otherStart) || strings.HasPrefix(otherStart, start)) &&
		(strings.HasSuffix(end, otherEnd) || strings.HasSuffix(otherEnd, end))
}

// mayAccept reports false if a parameter of an operation refuses the word that another path has in its place.
func (t template) mayAccept(method string, other template) bool {
	parameters := parametersOf(t.pathItem, t.get(method).resolved())
	position := 0
	for i, segment := range t.segments {
		position += strings.Count(segment, "{}")
		word := other.segments[i]
		if segment != "{}" || strings.ContainsAny(word, "{%") {
			continue
		}
		parameter := parameters[fmt.Sprint("path parameter ", position)].resolved()
		if serialisation(parameter) == "simple" && refusesWord(asTools.schemaOf(parameter.get("schema")), word) {
			return false
		}
	}
	return true
}

var uuid = lazy.Regexp(`^[0-9a-fA-F-]{32,36}$`)

// refusesWord reports whether it is certain that a segment of a path does not fit a schema.
func refusesWord(s schema, word string) bool {
	_, notNumber := strconv.ParseFloat(word, 64)
	isNumeric := len(without(s.types(), []string{"integer", "number"})) == 0
	values := s.listedValues()
	isListed := slices.ContainsFunc(values, func(value *node) bool { return value.text == word })
	fits, badPattern := regexp.MatchString(s.first("pattern").value(), word)
	return (isNumeric && notNumber != nil) || (values != nil && !isListed) || (badPattern == nil && !fits) ||
		(s.first("format").value() == "uuid" && !uuid().MatchString(word))
}
