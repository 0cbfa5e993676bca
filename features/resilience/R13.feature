@R13
Feature: A bundle is installed whole

  Scenario Outline: The bundle has <contents>
    Given the host's catalogue offers "invoice-audit" with <contents>
    When the host is asked about "invoice-audit"
    Then "invoice-audit" is installed whole, with a marker
    And the shared directory holds no __MACOSX and no .DS_Store

    Examples:
      | contents                 |
      | files of every type      |
      | an executable script     |
      | backslashes in its names |
      | the litter of macOS      |
