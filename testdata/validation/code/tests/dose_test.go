package pump

import "testing"

// @llr REQ-1
func TestAbove(t *testing.T) {}

func TestCall(t *testing.T) {
	Req(t, "REQ-2")
}

func TestSubtest(t *testing.T) {
	t.Run("REQ-12 sounds", func(t *testing.T) {})
}

func (s *Suite) TestReq12Repeats() {}
