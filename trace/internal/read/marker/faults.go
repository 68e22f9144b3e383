package marker

import (
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

func malformed(line int, word string) trace.Finding {
	return finding.At(codes.MalformedID, "", line, word,
		finding.KeyNoPattern.Say("%q is cited, but fits no ID pattern of the configuration", word),
		"correct the ID, or add its pattern under types, externals or siblings")
}

func misspelling(line int, id, written, meant string) trace.Finding {
	return finding.At(codes.MisspeltLink, "", line, id,
		finding.KeyNoLink.Say("%q is not a link, so %s is not linked", written, id),
		fmt.Sprintf("write %q, or add this spelling to the link's spellings", meant))
}

func missingColon(line int, id string, s *spelling) trace.Finding {
	return finding.At(codes.UnreadableMarker, "", line, id,
		finding.KeyNoColon.Say("this line reads like a link to %s, but lacks the colon", id),
		fmt.Sprintf("write %q, or reword the line if it is prose", s.written+" "+id))
}
