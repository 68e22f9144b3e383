package compat

import (
	"cmp"
	"maps"
	"mime"
	"slices"
	"strings"
)

// Where several media types describe a body, the most specific applies. So one that comes or goes is compared with
// the range that stood for it, or now does.

func (w walk) content(old, now *node) {
	old, now, ok := w.follow(old, now)
	if !ok {
		return
	}
	was, is := mediaTypes(old), mediaTypes(now)
	for name, media := range paired(was, is) {
		switch {
		case media.old == nil:
			w.find(compatible, "media-type-added", media.now.Place, "%s may now be %s", w.what, name)
			w.resolves(media.now)
			wider := rangeOf(name, was)
			if wider != "" {
				w.at("%s as %s (formerly %s)", w.what, name, wider).mediaType(was[wider], media.now)
			}
		case media.now != nil:
			w.mediaType(media.old, media.now)
		default:
			w.mediaTypeRemoved(name, was, is)
		}
	}
}

func (w walk) mediaTypeRemoved(name string, old, now map[string]*node) {
	wider := rangeOf(name, now)
	if wider != "" {
		w.at("%s as %s (now %s)", w.what, name, wider).mediaType(old[name], now[wider])
		if w.flow == writes {
			return
		}
	}
	// A reader may not mind a parameter that goes, or a range that narrows.
	essence, _ := splitMediaType(name)
	isNarrowed := slices.ContainsFunc(sortedKeys(now), func(other string) bool {
		return old[other] == nil && rangeOf(other, old) == name
	})
	ifRead := either(isNarrowed || wider == essence, mayBreak, breaking)
	w.find(w.flow.verdict(breaking, ifRead), "media-type-removed", old[name].base(), "%s is no longer %s", w.what, name)
}

func (w walk) mediaType(old, now *node) {
	old, now, ok := w.follow(old, now)
	if ok {
		w.schema(old.get("schema"), now.get("schema"))
		w.rest(old, now, "schema")
	}
}

// mediaTypes returns the entries of a content by one spelling of each name. A second spelling keeps its own.
func mediaTypes(content *node) map[string]*node {
	all := map[string]*node{}
	for _, written := range sortedKeys(content.members()) {
		essence, parameters := splitMediaType(written)
		name := cmp.Or(mime.FormatMediaType(essence, parameters), written)
		if all[name] != nil || content.get(name) != nil {
			name = written
		}
		all[name] = content.get(written)
	}
	return all
}

// splitMediaType returns the type and subtype in lower case, and the parameters. What does not parse stays whole.
func splitMediaType(name string) (essence string, parameters map[string]string) {
	essence, parameters, err := mime.ParseMediaType(name)
	if err != nil {
		return name, nil
	}
	if parameters["charset"] != "" {
		parameters["charset"] = strings.ToLower(parameters["charset"])
	}
	return essence, parameters
}

// rangeOf returns the most specific of the entries that covers a media type, or "".
func rangeOf(name string, entries map[string]*node) string {
	essence, parameters := splitMediaType(name)
	kind, subtype, _ := strings.Cut(essence, "/")
	_, suffix, _ := strings.Cut(subtype, "+")
	for _, wanted := range []string{essence, kind + "/*+" + suffix, kind + "/*", "*/*"} {
		best, mostParameters := "", -1
		for _, entry := range sortedKeys(entries) {
			other, needed := splitMediaType(entry)
			count := len(needed)
			maps.DeleteFunc(needed, func(key, value string) bool { return parameters[key] == value })
			if other == wanted && len(needed) == 0 && count > mostParameters {
				best, mostParameters = entry, count
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}
