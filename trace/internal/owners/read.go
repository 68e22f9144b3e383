package owners

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// ReadTable reads the ownership table. If it cannot read it all, it says so in unread.
func ReadTable(name string, read func(string) (string, error)) (table *Table, unread string) {
	text, err := read(name)
	if err == nil {
		table, err = ParseTable(text)
	}
	switch {
	case err != nil:
		return nil, fmt.Sprintf("ownership: NOT READ — cannot read %s%s; its modules and owners are missing",
			name, tree.Because(err))
	case len(table.Faults) > 0:
		return table, fmt.Sprintf("ownership: partly NOT READ — %s: %s", name, words.Some(table.Faults))
	}
	return table, ""
}

const gitLabCI = ".gitlab-ci.yml"

// ReadCodeOwners goes by GitLab's rules where the repository shows signs of living there, and else by GitHub's.
// read takes a path from the top of the repository.
func ReadCodeOwners(read func(string) (string, error)) (rules *CodeOwners, notices []trace.Notice, err error) {
	note := func(format string, args ...any) {
		notices = append(notices, trace.Noticef(codes.CodeownersUnread, format, args...))
	}
	texts := map[string]string{}
	for _, location := range slices.Concat(GitHub.Locations(), GitLab.Locations(), []string{gitLabCI}) {
		text, err := read(location)
		switch {
		case errors.Is(err, tree.ErrObject):
			return nil, nil, err
		case err == nil:
			texts[location] = text
		case !errors.Is(err, fs.ErrNotExist):
			note("owners: NOT READ — %s: %v", location, err)
		}
	}
	has := func(location string) bool {
		_, found := texts[location]
		return found
	}
	hasSections := HasSections(cmp.Or(texts["CODEOWNERS"], texts["docs/CODEOWNERS"]))
	host := GitHub
	if !has(".github/CODEOWNERS") && (has(".gitlab/CODEOWNERS") || has(gitLabCI) || hasSections) {
		host = GitLab
	}
	if i := slices.IndexFunc(host.Locations(), has); i >= 0 {
		location := host.Locations()[i]
		rules = ParseCodeOwners(texts[location], host)
		if len(rules.Faults) > 0 {
			note("owners: partly NOT READ — %s: %s", location, words.Some(rules.Faults))
		}
	}
	return rules, notices, nil
}
