package baseline

import (
	"slices"
	"testing"
)

// FuzzReviews holds that writing the file again loses no review and changes none.
func FuzzReviews(f *testing.F) {
	f.Add(reviewsHeader + "\n" + `{"item":"A-1","cause":"B-1","baseline":"v1","decision":"updated","reason":"r","by":"b","date":"d","item_digest":"1","cause_digest":"2"}` + "\n")
	f.Add("<<<<<<< a\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, fault := parseReviews(text)
		written, err := AddReviews(text, nil)
		if (fault == nil) != (err == nil) {
			t.Fatalf("reading gives %v, and writing %v", fault, err)
		}
		if again, fault := parseReviews(written); fault != nil || !slices.Equal(read, again) {
			t.Errorf("%+v became %+v: %v", read, again, fault)
		}
	})
}
