<testsuite name="pytest">
  <testcase classname="tests.test_motor" name="test_closes"/>
  <testcase classname="tests.test_motor" name="test_closes_slowly"><failure message="too fast"/></testcase>
</testsuite>
