NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 L  c0
 L  c1
 L  c2
 L  c3
 L  c4
 L  c5
 L  c6
 L  c7
 L  c8
 L  c9
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       466
    x0        c0        680
    x0        c1        892
    x0        c2        182
    x0        c3        672
    x0        c4        171
    x0        c5        988
    x0        c6        169
    x0        c7        493
    x0        c8        354
    x0        c9        258
    x1        obj       483
    x1        c0        157
    x1        c1        895
    x1        c2        933
    x1        c3        902
    x1        c4        273
    x1        c5        343
    x1        c6        332
    x1        c7        157
    x1        c8        803
    x1        c9        950
    x2        obj       524
    x2        c0        746
    x2        c1        244
    x2        c2        800
    x2        c3        734
    x2        c4        154
    x2        c5        246
    x2        c6        359
    x2        c7        244
    x2        c8        646
    x2        c9        160
    x3        obj       480
    x3        c0        644
    x3        c1        995
    x3        c2        665
    x3        c3        845
    x3        c4        555
    x3        c5        820
    x3        c6        729
    x3        c7        540
    x3        c8        161
    x3        c9        648
    x4        obj       328
    x4        c0        43
    x4        c1        469
    x4        c2        615
    x4        c3        266
    x4        c4        433
    x4        c5        599
    x4        c6        89
    x4        c7        527
    x4        c8        219
    x4        c9        180
    x5        obj       472
    x5        c0        725
    x5        c1        501
    x5        c2        922
    x5        c3        97
    x5        c4        288
    x5        c5        587
    x5        c6        166
    x5        c7        926
    x5        c8        304
    x5        c9        842
    x6        obj       349
    x6        c0        700
    x6        c1        356
    x6        c2        284
    x6        c3        12
    x6        c4        598
    x6        c5        436
    x6        c6        151
    x6        c7        425
    x6        c8        940
    x6        c9        307
    x7        obj       620
    x7        c0        541
    x7        c1        921
    x7        c2        234
    x7        c3        30
    x7        c4        813
    x7        c5        414
    x7        c6        523
    x7        c7        867
    x7        c8        656
    x7        c9        690
    x8        obj       454
    x8        c0        284
    x8        c1        191
    x8        c2        974
    x8        c3        893
    x8        c4        989
    x8        c5        232
    x8        c6        45
    x8        c7        660
    x8        c8        618
    x8        c9        824
    x9        obj       422
    x9        c0        194
    x9        c1        234
    x9        c2        60
    x9        c3        231
    x9        c4        867
    x9        c5        127
    x9        c6        982
    x9        c7        869
    x9        c8        818
    x9        c9        355
    x10       obj       400
    x10       c0        488
    x10       c1        474
    x10       c2        346
    x10       c3        957
    x10       c4        964
    x10       c5        66
    x10       c6        623
    x10       c7        933
    x10       c8        159
    x10       c9        458
    x11       obj       507
    x11       c0        178
    x11       c1        476
    x11       c2        72
    x11       c3        142
    x11       c4        829
    x11       c5        190
    x11       c6        226
    x11       c7        239
    x11       c8        972
    x11       c9        670
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        1345
    RHS       c1        1662
    RHS       c2        1521
    RHS       c3        1445
    RHS       c4        1733
    RHS       c5        1262
    RHS       c6        1098
    RHS       c7        1720
    RHS       c8        1662
    RHS       c9        1585
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 BV BND       x4
 BV BND       x5
 BV BND       x6
 BV BND       x7
 BV BND       x8
 BV BND       x9
 BV BND       x10
 BV BND       x11
ENDATA
