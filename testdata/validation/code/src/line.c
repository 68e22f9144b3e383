void prime(int *line)
{
    /* Codes_SRS_LINE_001: [If `line` is NULL, `prime` shall do nothing.] */
}
