NAME          milpkit
ROWS
 N  obj
 L  c1_0_0
 L  c1_0_1
 L  c1_0_2
 L  c1_0_3
 L  c1_0_4
 L  c1_0_5
 L  c1_1_0
 L  c1_1_1
 L  c1_1_2
 L  c1_1_3
 L  c1_1_4
 L  c1_1_5
 L  c1_2_0
 L  c1_2_1
 L  c1_2_2
 L  c1_2_3
 L  c1_2_4
 L  c1_2_5
 L  c2_0
 L  c2_1
 L  c2_2
 E  c3_0
 E  c3_1
 E  c3_2
 E  c3_3
 E  c3_4
 E  c3_5
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x1_0      obj       1236
    x1_0      c1_0_0    -1
    x1_0      c1_0_1    -1
    x1_0      c1_0_2    -1
    x1_0      c1_0_3    -1
    x1_0      c1_0_4    -1
    x1_0      c1_0_5    -1
    x1_0      c2_0      -84
    x1_1      obj       1544
    x1_1      c1_1_0    -1
    x1_1      c1_1_1    -1
    x1_1      c1_1_2    -1
    x1_1      c1_1_3    -1
    x1_1      c1_1_4    -1
    x1_1      c1_1_5    -1
    x1_1      c2_1      -161
    x1_2      obj       1680
    x1_2      c1_2_0    -1
    x1_2      c1_2_1    -1
    x1_2      c1_2_2    -1
    x1_2      c1_2_3    -1
    x1_2      c1_2_4    -1
    x1_2      c1_2_5    -1
    x1_2      c2_2      -195
    x2_0_0    obj       519
    x2_0_0    c1_0_0    1
    x2_0_0    c2_0      39
    x2_0_0    c3_0      1
    x2_0_1    obj       579
    x2_0_1    c1_0_1    1
    x2_0_1    c2_0      31
    x2_0_1    c3_1      1
    x2_0_2    obj       265
    x2_0_2    c1_0_2    1
    x2_0_2    c2_0      36
    x2_0_2    c3_2      1
    x2_0_3    obj       241
    x2_0_3    c1_0_3    1
    x2_0_3    c2_0      29
    x2_0_3    c3_3      1
    x2_0_4    obj       163
    x2_0_4    c1_0_4    1
    x2_0_4    c2_0      11
    x2_0_4    c3_4      1
    x2_0_5    obj       231
    x2_0_5    c1_0_5    1
    x2_0_5    c2_0      12
    x2_0_5    c3_5      1
    x2_1_0    obj       299
    x2_1_0    c1_1_0    1
    x2_1_0    c2_1      39
    x2_1_0    c3_0      1
    x2_1_1    obj       398
    x2_1_1    c1_1_1    1
    x2_1_1    c2_1      31
    x2_1_1    c3_1      1
    x2_1_2    obj       459
    x2_1_2    c1_1_2    1
    x2_1_2    c2_1      36
    x2_1_2    c3_2      1
    x2_1_3    obj       450
    x2_1_3    c1_1_3    1
    x2_1_3    c2_1      29
    x2_1_3    c3_3      1
    x2_1_4    obj       153
    x2_1_4    c1_1_4    1
    x2_1_4    c2_1      11
    x2_1_4    c3_4      1
    x2_1_5    obj       217
    x2_1_5    c1_1_5    1
    x2_1_5    c2_1      12
    x2_1_5    c3_5      1
    x2_2_0    obj       934
    x2_2_0    c1_2_0    1
    x2_2_0    c2_2      39
    x2_2_0    c3_0      1
    x2_2_1    obj       345
    x2_2_1    c1_2_1    1
    x2_2_1    c2_2      31
    x2_2_1    c3_1      1
    x2_2_2    obj       268
    x2_2_2    c1_2_2    1
    x2_2_2    c2_2      36
    x2_2_2    c3_2      1
    x2_2_3    obj       441
    x2_2_3    c1_2_3    1
    x2_2_3    c2_2      29
    x2_2_3    c3_3      1
    x2_2_4    obj       249
    x2_2_4    c1_2_4    1
    x2_2_4    c2_2      11
    x2_2_4    c3_4      1
    x2_2_5    obj       168
    x2_2_5    c1_2_5    1
    x2_2_5    c2_2      12
    x2_2_5    c3_5      1
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c3_0      1
    RHS       c3_1      1
    RHS       c3_2      1
    RHS       c3_3      1
    RHS       c3_4      1
    RHS       c3_5      1
BOUNDS
 BV BND       x1_0
 BV BND       x1_1
 BV BND       x1_2
 BV BND       x2_0_0
 BV BND       x2_0_1
 BV BND       x2_0_2
 BV BND       x2_0_3
 BV BND       x2_0_4
 BV BND       x2_0_5
 BV BND       x2_1_0
 BV BND       x2_1_1
 BV BND       x2_1_2
 BV BND       x2_1_3
 BV BND       x2_1_4
 BV BND       x2_1_5
 BV BND       x2_2_0
 BV BND       x2_2_1
 BV BND       x2_2_2
 BV BND       x2_2_3
 BV BND       x2_2_4
 BV BND       x2_2_5
ENDATA
