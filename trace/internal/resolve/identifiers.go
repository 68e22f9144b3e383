package resolve

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// identifierIndex finds IDs in identifiers, which cannot hold their punctuation:
// REQ-SVC-01 is in test_req_svc_01_refuses and in TestReqSvc01Refuses.
type identifierIndex struct {
	// ids maps a squashed form to its ID, or to "" if two IDs share it.
	ids map[string]string
	// stems maps the squashed form of each ID less its number to that part as written.
	stems map[string]string
}

func isNumber(part string) bool { return part[0] >= '0' && part[0] <= '9' }

// squash keeps only the letters, in lower case, and the values of the numbers.
func squash(parts []string) string {
	var squashed strings.Builder
	for _, part := range parts {
		if isNumber(part) {
			part = "." + strings.TrimLeft(part, "0")
		}
		squashed.WriteString(strings.ToLower(part))
	}
	return squashed.String()
}

func (c *Catalog) indexIdentifiers() *identifierIndex {
	s := &identifierIndex{ids: map[string]string{}, stems: map[string]string{}}
	for _, item := range c.documents {
		id := c.bareID(item)
		stem, digits, _ := ident.Numbered(id)
		squashedStem := squash(ident.NameParts(stem))
		// One letter before a number, as in test_v2, is too little to go by.
		if digits == "" || item.Key != "" || len(strings.Trim(squashedStem, ".0123456789")) < 2 {
			continue
		}
		key := squash(ident.NameParts(id))
		if other, taken := s.ids[key]; taken && other != id {
			id = ""
		}
		s.ids[key], s.stems[squashedStem] = id, stem
	}
	return s
}

// in returns the IDs that a name holds. One that has a known stem is returned even if it is not declared.
func (s *identifierIndex) in(name string) []string {
	const mostParts = 12
	var found []string
	parts := ident.NameParts(name)
	for start := 0; start < len(parts); start++ {
		for end := min(len(parts), start+mostParts); end > start+1; end-- {
			id := s.ids[squash(parts[start:end])]
			if stem, known := s.stems[squash(parts[start:end-1])]; id == "" && known && isNumber(parts[end-1]) {
				id = stem + parts[end-1]
			}
			if id != "" {
				found = append(found, id)
				start = end - 1
				break
			}
		}
	}
	return found
}

// lookalike returns the declared ID that differs from id only in case, punctuation or zeros, or "".
func (s *identifierIndex) lookalike(id string) string { return s.ids[squash(ident.NameParts(id))] }
