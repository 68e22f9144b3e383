package project

import (
	"sync"

	"github.com/tracemark/tracemark/trace/internal/config"
)

// roster holds the siblings of one repository, so that each is read once however many of its revisions name it.
type roster struct {
	mutex   sync.Mutex
	members map[config.Sibling]*member
}

// lookup returns the member for an entry, and calls find if it has none yet.
func (r *roster) lookup(entry config.Sibling, find func() *member) *member {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	entry.Line, entry.ID = 0, nil
	if r.members == nil {
		r.members = map[config.Sibling]*member{}
	}
	if r.members[entry] == nil {
		r.members[entry] = find()
	}
	return r.members[entry]
}

// take empties the roster, so that siblings that name each other are closed in finite time.
func (r *roster) take() map[config.Sibling]*member {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	members := r.members
	r.members = nil
	return members
}
