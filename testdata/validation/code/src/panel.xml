<!-- Implements: REQ-12 -->
<panel/>
