package marker

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

var (
	// reference matches tracey's r[impl name.part+2]. The verb and the version may be left out.
	reference = lazy.Regexp(`(?:^|[^\pL\pN_.])([a-z][a-z0-9]*)\[(?:([a-z]+) +)?([^\]\[]+)\]`)
	soundName = lazy.Regexp(`^[\w-]+(\.[\w-]+)*(\+[1-9]\d*)?$`)
)

// IsTraceyID reports whether text is an ID in tracey's notation.
func IsTraceyID(text string) bool { return soundName().MatchString(text) }

// linkOfVerb returns the link that one of tracey's verbs writes, or "".
func linkOfVerb(verb string) string {
	switch verb {
	case "impl":
		return config.LinkImplements
	case "verify":
		return config.LinkVerifies
	case "depends", "related":
		return config.LinkRelates
	}
	return ""
}

func readTracey(line Line) extract.Markers {
	var markers extract.Markers
	if !strings.Contains(line.Text, "]") {
		return markers
	}
	for _, at := range reference().FindAllStringSubmatchIndex(line.Text, -1) {
		if isExample(line.Text[:at[2]]) {
			continue
		}
		verb := ""
		if at[4] >= 0 {
			verb = line.Text[at[4]:at[5]]
		}
		cited := extract.Citation{Target: extract.Target{ID: line.Text[at[6]:at[7]]}, Line: line.Number}
		link := linkOfVerb(verb)
		switch isSound := IsTraceyID(cited.ID); {
		case link != "" && !isSound:
			markers.AddFault(Malformed(line.Number, cited.ID))
		case link != "":
			cited.Spelling = words.Key(link)
			markers.Citations = append(markers.Citations, cited)
		case isSound:
			// Without a known verb, only the prefix tells a reference from code such as list[index].
			cited.Prefix = line.Text[at[2]:at[3]]
			cited.Spelling = words.Key(config.LinkImplements)
			if verb != "" {
				cited.Spelling = words.Key(config.LinkRelates)
			}
			markers.Citations = append(markers.Citations, cited)
		}
	}
	return markers
}

// isExample reports whether a tag that follows some text stands in backticks, or is taken back by that text.
func isExample(before string) bool { return strings.Count(before, "`")%2 == 1 || isDisowned(before) }
