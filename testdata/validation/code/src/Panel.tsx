export const Panel = () => (
  <p>
    {/* Implements: REQ-2 */}
  </p>
);
