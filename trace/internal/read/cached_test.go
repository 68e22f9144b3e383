package read

import (
	"reflect"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// The cache would drop any other field without a word, and a later run would then lack what it held.
//
// Verifies: REQ-CACHE
func TestEveryFieldOfAScanCanBeStored(t *testing.T) {
	// An item gets its files only when it is linked.
	seen := map[reflect.Type]bool{reflect.TypeFor[trace.Files](): true}
	for waiting := []reflect.Type{reflect.TypeFor[Stored]()}; len(waiting) > 0; waiting = waiting[1:] {
		each := waiting[0]
		if seen[each] {
			continue
		}
		seen[each] = true
		switch each.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			waiting = append(waiting, each.Elem())
		case reflect.Struct:
			for field := range each.Fields() {
				waiting = append(waiting, field.Type)
				if !field.IsExported() {
					t.Errorf("%s.%s is not exported", each, field.Name)
				}
			}
		case reflect.Func, reflect.Chan, reflect.Interface:
			t.Errorf("%s cannot be stored", each)
		default:
		}
	}
}
