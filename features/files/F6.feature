@F6
Feature: Links are followed, once

  Scenario Outline: <what> is a link
    Given "invoice-audit" is in <place>
    And <link> is a link
    Then the host serves "invoice-audit" from disk, exactly once

    Examples:
      | what                     | place                    | link                          |
      | The root                 | the shared directory     | the root                      |
      | The host's own directory | the host's own directory | the host's own directory      |
      | A skill's folder         | the host's own directory | the folder of "invoice-audit" |
      | A skill's file           | the host's own directory | the file of "invoice-audit"   |

  Scenario: A skill lies beside a second link to it, loops and dangling links
    Given "invoice-audit" is in the host's own directory
    And beside "invoice-audit" lie a second link to it, link loops and dangling links
    Then the host serves "invoice-audit" from disk, exactly once
