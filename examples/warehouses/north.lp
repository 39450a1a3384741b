\* warehouses *\
Minimize
OBJ: 2344 rent_site0 + 2268 rent_site1 + 2320 rent_site2 + 2344 rent_site3
 + 1984 rent_site4 + 1840 rent_site5 + 2140 rent_site6 + 1732 rent_site7
 + 231 supply_site0_shop0 + 86 supply_site0_shop1 + 170 supply_site0_shop10
 + 42 supply_site0_shop11 + 543 supply_site0_shop12 + 124 supply_site0_shop13
 + 771 supply_site0_shop14 + 1038 supply_site0_shop15
 + 485 supply_site0_shop16 + 253 supply_site0_shop17 + 343 supply_site0_shop18
 + 160 supply_site0_shop19 + 609 supply_site0_shop2 + 1190 supply_site0_shop20
 + 342 supply_site0_shop21 + 80 supply_site0_shop22 + 90 supply_site0_shop23
 + 33 supply_site0_shop3 + 828 supply_site0_shop4 + 430 supply_site0_shop5
 + 140 supply_site0_shop6 + 517 supply_site0_shop7 + 439 supply_site0_shop8
 + 485 supply_site0_shop9 + 969 supply_site1_shop0 + 487 supply_site1_shop1
 + 197 supply_site1_shop10 + 322 supply_site1_shop11 + 282 supply_site1_shop12
 + 161 supply_site1_shop13 + 616 supply_site1_shop14 + 481 supply_site1_shop15
 + 395 supply_site1_shop16 + 483 supply_site1_shop17 + 144 supply_site1_shop18
 + 206 supply_site1_shop19 + 379 supply_site1_shop2 + 584 supply_site1_shop20
 + 600 supply_site1_shop21 + 236 supply_site1_shop22 + 336 supply_site1_shop23
 + 250 supply_site1_shop3 + 169 supply_site1_shop4 + 240 supply_site1_shop5
 + 614 supply_site1_shop6 + 563 supply_site1_shop7 + 298 supply_site1_shop8
 + 174 supply_site1_shop9 + 781 supply_site2_shop0 + 375 supply_site2_shop1
 + 131 supply_site2_shop10 + 237 supply_site2_shop11 + 324 supply_site2_shop12
 + 134 supply_site2_shop13 + 532 supply_site2_shop14 + 527 supply_site2_shop15
 + 362 supply_site2_shop16 + 352 supply_site2_shop17 + 183 supply_site2_shop18
 + 158 supply_site2_shop19 + 337 supply_site2_shop2 + 658 supply_site2_shop20
 + 378 supply_site2_shop21 + 171 supply_site2_shop22 + 269 supply_site2_shop23
 + 193 supply_site2_shop3 + 297 supply_site2_shop4 + 161 supply_site2_shop5
 + 494 supply_site2_shop6 + 426 supply_site2_shop7 + 275 supply_site2_shop8
 + 221 supply_site2_shop9 + 663 supply_site3_shop0 + 336 supply_site3_shop1
 + 57 supply_site3_shop10 + 163 supply_site3_shop11 + 500 supply_site3_shop12
 + 33 supply_site3_shop13 + 874 supply_site3_shop14 + 965 supply_site3_shop15
 + 548 supply_site3_shop16 + 118 supply_site3_shop17 + 295 supply_site3_shop18
 + 226 supply_site3_shop19 + 630 supply_site3_shop2 + 1105 supply_site3_shop20
 + 313 supply_site3_shop21 + 87 supply_site3_shop22 + 153 supply_site3_shop23
 + 125 supply_site3_shop3 + 489 supply_site3_shop4 + 413 supply_site3_shop5
 + 415 supply_site3_shop6 + 668 supply_site3_shop7 + 466 supply_site3_shop8
 + 255 supply_site3_shop9 + 717 supply_site4_shop0 + 332 supply_site4_shop1
 + 172 supply_site4_shop10 + 233 supply_site4_shop11 + 302 supply_site4_shop12
 + 163 supply_site4_shop13 + 359 supply_site4_shop14 + 446 supply_site4_shop15
 + 273 supply_site4_shop16 + 407 supply_site4_shop17 + 182 supply_site4_shop18
 + 106 supply_site4_shop19 + 220 supply_site4_shop2 + 585 supply_site4_shop20
 + 402 supply_site4_shop21 + 183 supply_site4_shop22 + 278 supply_site4_shop23
 + 192 supply_site4_shop3 + 463 supply_site4_shop4 + 47 supply_site4_shop5
 + 455 supply_site4_shop6 + 259 supply_site4_shop7 + 196 supply_site4_shop8
 + 325 supply_site4_shop9 + 449 supply_site5_shop0 + 237 supply_site5_shop1
 + 127 supply_site5_shop10 + 91 supply_site5_shop11 + 571 supply_site5_shop12
 + 64 supply_site5_shop13 + 929 supply_site5_shop14 + 1120 supply_site5_shop15
 + 575 supply_site5_shop16 + 134 supply_site5_shop17 + 351 supply_site5_shop18
 + 221 supply_site5_shop19 + 703 supply_site5_shop2 + 1271 supply_site5_shop20
 + 354 supply_site5_shop21 + 52 supply_site5_shop22 + 49 supply_site5_shop23
 + 54 supply_site5_shop3 + 738 supply_site5_shop4 + 489 supply_site5_shop5
 + 277 supply_site5_shop6 + 681 supply_site5_shop7 + 508 supply_site5_shop8
 + 408 supply_site5_shop9 + 911 supply_site6_shop0 + 451 supply_site6_shop1
 + 314 supply_site6_shop10 + 360 supply_site6_shop11 + 208 supply_site6_shop12
 + 244 supply_site6_shop13 + 129 supply_site6_shop14 + 242 supply_site6_shop15
 + 115 supply_site6_shop16 + 672 supply_site6_shop17 + 148 supply_site6_shop18
 + 115 supply_site6_shop19 + 38 supply_site6_shop2 + 350 supply_site6_shop20
 + 778 supply_site6_shop21 + 298 supply_site6_shop22 + 393 supply_site6_shop23
 + 278 supply_site6_shop3 + 686 supply_site6_shop4 + 184 supply_site6_shop5
 + 582 supply_site6_shop6 + 288 supply_site6_shop7 + 29 supply_site6_shop8
 + 472 supply_site6_shop9 + 802 supply_site7_shop0 + 399 supply_site7_shop1
 + 89 supply_site7_shop10 + 229 supply_site7_shop11 + 402 supply_site7_shop12
 + 90 supply_site7_shop13 + 745 supply_site7_shop14 + 744 supply_site7_shop15
 + 476 supply_site7_shop16 + 272 supply_site7_shop17 + 227 supply_site7_shop18
 + 211 supply_site7_shop19 + 506 supply_site7_shop2 + 870 supply_site7_shop20
 + 377 supply_site7_shop21 + 149 supply_site7_shop22 + 238 supply_site7_shop23
 + 181 supply_site7_shop3 + 255 supply_site7_shop4 + 309 supply_site7_shop5
 + 505 supply_site7_shop6 + 598 supply_site7_shop7 + 386 supply_site7_shop8
 + 145 supply_site7_shop9
Subject To
rented_site0_shop0: - rent_site0 + supply_site0_shop0 <= 0
rented_site0_shop1: - rent_site0 + supply_site0_shop1 <= 0
rented_site0_shop10: - rent_site0 + supply_site0_shop10 <= 0
rented_site0_shop11: - rent_site0 + supply_site0_shop11 <= 0
rented_site0_shop12: - rent_site0 + supply_site0_shop12 <= 0
rented_site0_shop13: - rent_site0 + supply_site0_shop13 <= 0
rented_site0_shop14: - rent_site0 + supply_site0_shop14 <= 0
rented_site0_shop15: - rent_site0 + supply_site0_shop15 <= 0
rented_site0_shop16: - rent_site0 + supply_site0_shop16 <= 0
rented_site0_shop17: - rent_site0 + supply_site0_shop17 <= 0
rented_site0_shop18: - rent_site0 + supply_site0_shop18 <= 0
rented_site0_shop19: - rent_site0 + supply_site0_shop19 <= 0
rented_site0_shop2: - rent_site0 + supply_site0_shop2 <= 0
rented_site0_shop20: - rent_site0 + supply_site0_shop20 <= 0
rented_site0_shop21: - rent_site0 + supply_site0_shop21 <= 0
rented_site0_shop22: - rent_site0 + supply_site0_shop22 <= 0
rented_site0_shop23: - rent_site0 + supply_site0_shop23 <= 0
rented_site0_shop3: - rent_site0 + supply_site0_shop3 <= 0
rented_site0_shop4: - rent_site0 + supply_site0_shop4 <= 0
rented_site0_shop5: - rent_site0 + supply_site0_shop5 <= 0
rented_site0_shop6: - rent_site0 + supply_site0_shop6 <= 0
rented_site0_shop7: - rent_site0 + supply_site0_shop7 <= 0
rented_site0_shop8: - rent_site0 + supply_site0_shop8 <= 0
rented_site0_shop9: - rent_site0 + supply_site0_shop9 <= 0
rented_site1_shop0: - rent_site1 + supply_site1_shop0 <= 0
rented_site1_shop1: - rent_site1 + supply_site1_shop1 <= 0
rented_site1_shop10: - rent_site1 + supply_site1_shop10 <= 0
rented_site1_shop11: - rent_site1 + supply_site1_shop11 <= 0
rented_site1_shop12: - rent_site1 + supply_site1_shop12 <= 0
rented_site1_shop13: - rent_site1 + supply_site1_shop13 <= 0
rented_site1_shop14: - rent_site1 + supply_site1_shop14 <= 0
rented_site1_shop15: - rent_site1 + supply_site1_shop15 <= 0
rented_site1_shop16: - rent_site1 + supply_site1_shop16 <= 0
rented_site1_shop17: - rent_site1 + supply_site1_shop17 <= 0
rented_site1_shop18: - rent_site1 + supply_site1_shop18 <= 0
rented_site1_shop19: - rent_site1 + supply_site1_shop19 <= 0
rented_site1_shop2: - rent_site1 + supply_site1_shop2 <= 0
rented_site1_shop20: - rent_site1 + supply_site1_shop20 <= 0
rented_site1_shop21: - rent_site1 + supply_site1_shop21 <= 0
rented_site1_shop22: - rent_site1 + supply_site1_shop22 <= 0
rented_site1_shop23: - rent_site1 + supply_site1_shop23 <= 0
rented_site1_shop3: - rent_site1 + supply_site1_shop3 <= 0
rented_site1_shop4: - rent_site1 + supply_site1_shop4 <= 0
rented_site1_shop5: - rent_site1 + supply_site1_shop5 <= 0
rented_site1_shop6: - rent_site1 + supply_site1_shop6 <= 0
rented_site1_shop7: - rent_site1 + supply_site1_shop7 <= 0
rented_site1_shop8: - rent_site1 + supply_site1_shop8 <= 0
rented_site1_shop9: - rent_site1 + supply_site1_shop9 <= 0
rented_site2_shop0: - rent_site2 + supply_site2_shop0 <= 0
rented_site2_shop1: - rent_site2 + supply_site2_shop1 <= 0
rented_site2_shop10: - rent_site2 + supply_site2_shop10 <= 0
rented_site2_shop11: - rent_site2 + supply_site2_shop11 <= 0
rented_site2_shop12: - rent_site2 + supply_site2_shop12 <= 0
rented_site2_shop13: - rent_site2 + supply_site2_shop13 <= 0
rented_site2_shop14: - rent_site2 + supply_site2_shop14 <= 0
rented_site2_shop15: - rent_site2 + supply_site2_shop15 <= 0
rented_site2_shop16: - rent_site2 + supply_site2_shop16 <= 0
rented_site2_shop17: - rent_site2 + supply_site2_shop17 <= 0
rented_site2_shop18: - rent_site2 + supply_site2_shop18 <= 0
rented_site2_shop19: - rent_site2 + supply_site2_shop19 <= 0
rented_site2_shop2: - rent_site2 + supply_site2_shop2 <= 0
rented_site2_shop20: - rent_site2 + supply_site2_shop20 <= 0
rented_site2_shop21: - rent_site2 + supply_site2_shop21 <= 0
rented_site2_shop22: - rent_site2 + supply_site2_shop22 <= 0
rented_site2_shop23: - rent_site2 + supply_site2_shop23 <= 0
rented_site2_shop3: - rent_site2 + supply_site2_shop3 <= 0
rented_site2_shop4: - rent_site2 + supply_site2_shop4 <= 0
rented_site2_shop5: - rent_site2 + supply_site2_shop5 <= 0
rented_site2_shop6: - rent_site2 + supply_site2_shop6 <= 0
rented_site2_shop7: - rent_site2 + supply_site2_shop7 <= 0
rented_site2_shop8: - rent_site2 + supply_site2_shop8 <= 0
rented_site2_shop9: - rent_site2 + supply_site2_shop9 <= 0
rented_site3_shop0: - rent_site3 + supply_site3_shop0 <= 0
rented_site3_shop1: - rent_site3 + supply_site3_shop1 <= 0
rented_site3_shop10: - rent_site3 + supply_site3_shop10 <= 0
rented_site3_shop11: - rent_site3 + supply_site3_shop11 <= 0
rented_site3_shop12: - rent_site3 + supply_site3_shop12 <= 0
rented_site3_shop13: - rent_site3 + supply_site3_shop13 <= 0
rented_site3_shop14: - rent_site3 + supply_site3_shop14 <= 0
rented_site3_shop15: - rent_site3 + supply_site3_shop15 <= 0
rented_site3_shop16: - rent_site3 + supply_site3_shop16 <= 0
rented_site3_shop17: - rent_site3 + supply_site3_shop17 <= 0
rented_site3_shop18: - rent_site3 + supply_site3_shop18 <= 0
rented_site3_shop19: - rent_site3 + supply_site3_shop19 <= 0
rented_site3_shop2: - rent_site3 + supply_site3_shop2 <= 0
rented_site3_shop20: - rent_site3 + supply_site3_shop20 <= 0
rented_site3_shop21: - rent_site3 + supply_site3_shop21 <= 0
rented_site3_shop22: - rent_site3 + supply_site3_shop22 <= 0
rented_site3_shop23: - rent_site3 + supply_site3_shop23 <= 0
rented_site3_shop3: - rent_site3 + supply_site3_shop3 <= 0
rented_site3_shop4: - rent_site3 + supply_site3_shop4 <= 0
rented_site3_shop5: - rent_site3 + supply_site3_shop5 <= 0
rented_site3_shop6: - rent_site3 + supply_site3_shop6 <= 0
rented_site3_shop7: - rent_site3 + supply_site3_shop7 <= 0
rented_site3_shop8: - rent_site3 + supply_site3_shop8 <= 0
rented_site3_shop9: - rent_site3 + supply_site3_shop9 <= 0
rented_site4_shop0: - rent_site4 + supply_site4_shop0 <= 0
rented_site4_shop1: - rent_site4 + supply_site4_shop1 <= 0
rented_site4_shop10: - rent_site4 + supply_site4_shop10 <= 0
rented_site4_shop11: - rent_site4 + supply_site4_shop11 <= 0
rented_site4_shop12: - rent_site4 + supply_site4_shop12 <= 0
rented_site4_shop13: - rent_site4 + supply_site4_shop13 <= 0
rented_site4_shop14: - rent_site4 + supply_site4_shop14 <= 0
rented_site4_shop15: - rent_site4 + supply_site4_shop15 <= 0
rented_site4_shop16: - rent_site4 + supply_site4_shop16 <= 0
rented_site4_shop17: - rent_site4 + supply_site4_shop17 <= 0
rented_site4_shop18: - rent_site4 + supply_site4_shop18 <= 0
rented_site4_shop19: - rent_site4 + supply_site4_shop19 <= 0
rented_site4_shop2: - rent_site4 + supply_site4_shop2 <= 0
rented_site4_shop20: - rent_site4 + supply_site4_shop20 <= 0
rented_site4_shop21: - rent_site4 + supply_site4_shop21 <= 0
rented_site4_shop22: - rent_site4 + supply_site4_shop22 <= 0
rented_site4_shop23: - rent_site4 + supply_site4_shop23 <= 0
rented_site4_shop3: - rent_site4 + supply_site4_shop3 <= 0
rented_site4_shop4: - rent_site4 + supply_site4_shop4 <= 0
rented_site4_shop5: - rent_site4 + supply_site4_shop5 <= 0
rented_site4_shop6: - rent_site4 + supply_site4_shop6 <= 0
rented_site4_shop7: - rent_site4 + supply_site4_shop7 <= 0
rented_site4_shop8: - rent_site4 + supply_site4_shop8 <= 0
rented_site4_shop9: - rent_site4 + supply_site4_shop9 <= 0
rented_site5_shop0: - rent_site5 + supply_site5_shop0 <= 0
rented_site5_shop1: - rent_site5 + supply_site5_shop1 <= 0
rented_site5_shop10: - rent_site5 + supply_site5_shop10 <= 0
rented_site5_shop11: - rent_site5 + supply_site5_shop11 <= 0
rented_site5_shop12: - rent_site5 + supply_site5_shop12 <= 0
rented_site5_shop13: - rent_site5 + supply_site5_shop13 <= 0
rented_site5_shop14: - rent_site5 + supply_site5_shop14 <= 0
rented_site5_shop15: - rent_site5 + supply_site5_shop15 <= 0
rented_site5_shop16: - rent_site5 + supply_site5_shop16 <= 0
rented_site5_shop17: - rent_site5 + supply_site5_shop17 <= 0
rented_site5_shop18: - rent_site5 + supply_site5_shop18 <= 0
rented_site5_shop19: - rent_site5 + supply_site5_shop19 <= 0
rented_site5_shop2: - rent_site5 + supply_site5_shop2 <= 0
rented_site5_shop20: - rent_site5 + supply_site5_shop20 <= 0
rented_site5_shop21: - rent_site5 + supply_site5_shop21 <= 0
rented_site5_shop22: - rent_site5 + supply_site5_shop22 <= 0
rented_site5_shop23: - rent_site5 + supply_site5_shop23 <= 0
rented_site5_shop3: - rent_site5 + supply_site5_shop3 <= 0
rented_site5_shop4: - rent_site5 + supply_site5_shop4 <= 0
rented_site5_shop5: - rent_site5 + supply_site5_shop5 <= 0
rented_site5_shop6: - rent_site5 + supply_site5_shop6 <= 0
rented_site5_shop7: - rent_site5 + supply_site5_shop7 <= 0
rented_site5_shop8: - rent_site5 + supply_site5_shop8 <= 0
rented_site5_shop9: - rent_site5 + supply_site5_shop9 <= 0
rented_site6_shop0: - rent_site6 + supply_site6_shop0 <= 0
rented_site6_shop1: - rent_site6 + supply_site6_shop1 <= 0
rented_site6_shop10: - rent_site6 + supply_site6_shop10 <= 0
rented_site6_shop11: - rent_site6 + supply_site6_shop11 <= 0
rented_site6_shop12: - rent_site6 + supply_site6_shop12 <= 0
rented_site6_shop13: - rent_site6 + supply_site6_shop13 <= 0
rented_site6_shop14: - rent_site6 + supply_site6_shop14 <= 0
rented_site6_shop15: - rent_site6 + supply_site6_shop15 <= 0
rented_site6_shop16: - rent_site6 + supply_site6_shop16 <= 0
rented_site6_shop17: - rent_site6 + supply_site6_shop17 <= 0
rented_site6_shop18: - rent_site6 + supply_site6_shop18 <= 0
rented_site6_shop19: - rent_site6 + supply_site6_shop19 <= 0
rented_site6_shop2: - rent_site6 + supply_site6_shop2 <= 0
rented_site6_shop20: - rent_site6 + supply_site6_shop20 <= 0
rented_site6_shop21: - rent_site6 + supply_site6_shop21 <= 0
rented_site6_shop22: - rent_site6 + supply_site6_shop22 <= 0
rented_site6_shop23: - rent_site6 + supply_site6_shop23 <= 0
rented_site6_shop3: - rent_site6 + supply_site6_shop3 <= 0
rented_site6_shop4: - rent_site6 + supply_site6_shop4 <= 0
rented_site6_shop5: - rent_site6 + supply_site6_shop5 <= 0
rented_site6_shop6: - rent_site6 + supply_site6_shop6 <= 0
rented_site6_shop7: - rent_site6 + supply_site6_shop7 <= 0
rented_site6_shop8: - rent_site6 + supply_site6_shop8 <= 0
rented_site6_shop9: - rent_site6 + supply_site6_shop9 <= 0
rented_site7_shop0: - rent_site7 + supply_site7_shop0 <= 0
rented_site7_shop1: - rent_site7 + supply_site7_shop1 <= 0
rented_site7_shop10: - rent_site7 + supply_site7_shop10 <= 0
rented_site7_shop11: - rent_site7 + supply_site7_shop11 <= 0
rented_site7_shop12: - rent_site7 + supply_site7_shop12 <= 0
rented_site7_shop13: - rent_site7 + supply_site7_shop13 <= 0
rented_site7_shop14: - rent_site7 + supply_site7_shop14 <= 0
rented_site7_shop15: - rent_site7 + supply_site7_shop15 <= 0
rented_site7_shop16: - rent_site7 + supply_site7_shop16 <= 0
rented_site7_shop17: - rent_site7 + supply_site7_shop17 <= 0
rented_site7_shop18: - rent_site7 + supply_site7_shop18 <= 0
rented_site7_shop19: - rent_site7 + supply_site7_shop19 <= 0
rented_site7_shop2: - rent_site7 + supply_site7_shop2 <= 0
rented_site7_shop20: - rent_site7 + supply_site7_shop20 <= 0
rented_site7_shop21: - rent_site7 + supply_site7_shop21 <= 0
rented_site7_shop22: - rent_site7 + supply_site7_shop22 <= 0
rented_site7_shop23: - rent_site7 + supply_site7_shop23 <= 0
rented_site7_shop3: - rent_site7 + supply_site7_shop3 <= 0
rented_site7_shop4: - rent_site7 + supply_site7_shop4 <= 0
rented_site7_shop5: - rent_site7 + supply_site7_shop5 <= 0
rented_site7_shop6: - rent_site7 + supply_site7_shop6 <= 0
rented_site7_shop7: - rent_site7 + supply_site7_shop7 <= 0
rented_site7_shop8: - rent_site7 + supply_site7_shop8 <= 0
rented_site7_shop9: - rent_site7 + supply_site7_shop9 <= 0
room_site0: - 361 rent_site0 + 47 supply_site0_shop0 + 28 supply_site0_shop1
 + 21 supply_site0_shop10 + 22 supply_site0_shop11 + 21 supply_site0_shop12
 + 12 supply_site0_shop13 + 49 supply_site0_shop14 + 52 supply_site0_shop15
 + 26 supply_site0_shop16 + 40 supply_site0_shop17 + 14 supply_site0_shop18
 + 15 supply_site0_shop19 + 38 supply_site0_shop2 + 53 supply_site0_shop20
 + 58 supply_site0_shop21 + 18 supply_site0_shop22 + 19 supply_site0_shop23
 + 15 supply_site0_shop3 + 48 supply_site0_shop4 + 34 supply_site0_shop5
 + 30 supply_site0_shop6 + 46 supply_site0_shop7 + 25 supply_site0_shop8
 + 28 supply_site0_shop9 <= 0
room_site1: - 342 rent_site1 + 47 supply_site1_shop0 + 28 supply_site1_shop1
 + 21 supply_site1_shop10 + 22 supply_site1_shop11 + 21 supply_site1_shop12
 + 12 supply_site1_shop13 + 49 supply_site1_shop14 + 52 supply_site1_shop15
 + 26 supply_site1_shop16 + 40 supply_site1_shop17 + 14 supply_site1_shop18
 + 15 supply_site1_shop19 + 38 supply_site1_shop2 + 53 supply_site1_shop20
 + 58 supply_site1_shop21 + 18 supply_site1_shop22 + 19 supply_site1_shop23
 + 15 supply_site1_shop3 + 48 supply_site1_shop4 + 34 supply_site1_shop5
 + 30 supply_site1_shop6 + 46 supply_site1_shop7 + 25 supply_site1_shop8
 + 28 supply_site1_shop9 <= 0
room_site2: - 355 rent_site2 + 47 supply_site2_shop0 + 28 supply_site2_shop1
 + 21 supply_site2_shop10 + 22 supply_site2_shop11 + 21 supply_site2_shop12
 + 12 supply_site2_shop13 + 49 supply_site2_shop14 + 52 supply_site2_shop15
 + 26 supply_site2_shop16 + 40 supply_site2_shop17 + 14 supply_site2_shop18
 + 15 supply_site2_shop19 + 38 supply_site2_shop2 + 53 supply_site2_shop20
 + 58 supply_site2_shop21 + 18 supply_site2_shop22 + 19 supply_site2_shop23
 + 15 supply_site2_shop3 + 48 supply_site2_shop4 + 34 supply_site2_shop5
 + 30 supply_site2_shop6 + 46 supply_site2_shop7 + 25 supply_site2_shop8
 + 28 supply_site2_shop9 <= 0
room_site3: - 361 rent_site3 + 47 supply_site3_shop0 + 28 supply_site3_shop1
 + 21 supply_site3_shop10 + 22 supply_site3_shop11 + 21 supply_site3_shop12
 + 12 supply_site3_shop13 + 49 supply_site3_shop14 + 52 supply_site3_shop15
 + 26 supply_site3_shop16 + 40 supply_site3_shop17 + 14 supply_site3_shop18
 + 15 supply_site3_shop19 + 38 supply_site3_shop2 + 53 supply_site3_shop20
 + 58 supply_site3_shop21 + 18 supply_site3_shop22 + 19 supply_site3_shop23
 + 15 supply_site3_shop3 + 48 supply_site3_shop4 + 34 supply_site3_shop5
 + 30 supply_site3_shop6 + 46 supply_site3_shop7 + 25 supply_site3_shop8
 + 28 supply_site3_shop9 <= 0
room_site4: - 271 rent_site4 + 47 supply_site4_shop0 + 28 supply_site4_shop1
 + 21 supply_site4_shop10 + 22 supply_site4_shop11 + 21 supply_site4_shop12
 + 12 supply_site4_shop13 + 49 supply_site4_shop14 + 52 supply_site4_shop15
 + 26 supply_site4_shop16 + 40 supply_site4_shop17 + 14 supply_site4_shop18
 + 15 supply_site4_shop19 + 38 supply_site4_shop2 + 53 supply_site4_shop20
 + 58 supply_site4_shop21 + 18 supply_site4_shop22 + 19 supply_site4_shop23
 + 15 supply_site4_shop3 + 48 supply_site4_shop4 + 34 supply_site4_shop5
 + 30 supply_site4_shop6 + 46 supply_site4_shop7 + 25 supply_site4_shop8
 + 28 supply_site4_shop9 <= 0
room_site5: - 235 rent_site5 + 47 supply_site5_shop0 + 28 supply_site5_shop1
 + 21 supply_site5_shop10 + 22 supply_site5_shop11 + 21 supply_site5_shop12
 + 12 supply_site5_shop13 + 49 supply_site5_shop14 + 52 supply_site5_shop15
 + 26 supply_site5_shop16 + 40 supply_site5_shop17 + 14 supply_site5_shop18
 + 15 supply_site5_shop19 + 38 supply_site5_shop2 + 53 supply_site5_shop20
 + 58 supply_site5_shop21 + 18 supply_site5_shop22 + 19 supply_site5_shop23
 + 15 supply_site5_shop3 + 48 supply_site5_shop4 + 34 supply_site5_shop5
 + 30 supply_site5_shop6 + 46 supply_site5_shop7 + 25 supply_site5_shop8
 + 28 supply_site5_shop9 <= 0
room_site6: - 310 rent_site6 + 47 supply_site6_shop0 + 28 supply_site6_shop1
 + 21 supply_site6_shop10 + 22 supply_site6_shop11 + 21 supply_site6_shop12
 + 12 supply_site6_shop13 + 49 supply_site6_shop14 + 52 supply_site6_shop15
 + 26 supply_site6_shop16 + 40 supply_site6_shop17 + 14 supply_site6_shop18
 + 15 supply_site6_shop19 + 38 supply_site6_shop2 + 53 supply_site6_shop20
 + 58 supply_site6_shop21 + 18 supply_site6_shop22 + 19 supply_site6_shop23
 + 15 supply_site6_shop3 + 48 supply_site6_shop4 + 34 supply_site6_shop5
 + 30 supply_site6_shop6 + 46 supply_site6_shop7 + 25 supply_site6_shop8
 + 28 supply_site6_shop9 <= 0
room_site7: - 208 rent_site7 + 47 supply_site7_shop0 + 28 supply_site7_shop1
 + 21 supply_site7_shop10 + 22 supply_site7_shop11 + 21 supply_site7_shop12
 + 12 supply_site7_shop13 + 49 supply_site7_shop14 + 52 supply_site7_shop15
 + 26 supply_site7_shop16 + 40 supply_site7_shop17 + 14 supply_site7_shop18
 + 15 supply_site7_shop19 + 38 supply_site7_shop2 + 53 supply_site7_shop20
 + 58 supply_site7_shop21 + 18 supply_site7_shop22 + 19 supply_site7_shop23
 + 15 supply_site7_shop3 + 48 supply_site7_shop4 + 34 supply_site7_shop5
 + 30 supply_site7_shop6 + 46 supply_site7_shop7 + 25 supply_site7_shop8
 + 28 supply_site7_shop9 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0
 + supply_site3_shop0 + supply_site4_shop0 + supply_site5_shop0
 + supply_site6_shop0 + supply_site7_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1
 + supply_site3_shop1 + supply_site4_shop1 + supply_site5_shop1
 + supply_site6_shop1 + supply_site7_shop1 = 1
served_shop10: supply_site0_shop10 + supply_site1_shop10 + supply_site2_shop10
 + supply_site3_shop10 + supply_site4_shop10 + supply_site5_shop10
 + supply_site6_shop10 + supply_site7_shop10 = 1
served_shop11: supply_site0_shop11 + supply_site1_shop11 + supply_site2_shop11
 + supply_site3_shop11 + supply_site4_shop11 + supply_site5_shop11
 + supply_site6_shop11 + supply_site7_shop11 = 1
served_shop12: supply_site0_shop12 + supply_site1_shop12 + supply_site2_shop12
 + supply_site3_shop12 + supply_site4_shop12 + supply_site5_shop12
 + supply_site6_shop12 + supply_site7_shop12 = 1
served_shop13: supply_site0_shop13 + supply_site1_shop13 + supply_site2_shop13
 + supply_site3_shop13 + supply_site4_shop13 + supply_site5_shop13
 + supply_site6_shop13 + supply_site7_shop13 = 1
served_shop14: supply_site0_shop14 + supply_site1_shop14 + supply_site2_shop14
 + supply_site3_shop14 + supply_site4_shop14 + supply_site5_shop14
 + supply_site6_shop14 + supply_site7_shop14 = 1
served_shop15: supply_site0_shop15 + supply_site1_shop15 + supply_site2_shop15
 + supply_site3_shop15 + supply_site4_shop15 + supply_site5_shop15
 + supply_site6_shop15 + supply_site7_shop15 = 1
served_shop16: supply_site0_shop16 + supply_site1_shop16 + supply_site2_shop16
 + supply_site3_shop16 + supply_site4_shop16 + supply_site5_shop16
 + supply_site6_shop16 + supply_site7_shop16 = 1
served_shop17: supply_site0_shop17 + supply_site1_shop17 + supply_site2_shop17
 + supply_site3_shop17 + supply_site4_shop17 + supply_site5_shop17
 + supply_site6_shop17 + supply_site7_shop17 = 1
served_shop18: supply_site0_shop18 + supply_site1_shop18 + supply_site2_shop18
 + supply_site3_shop18 + supply_site4_shop18 + supply_site5_shop18
 + supply_site6_shop18 + supply_site7_shop18 = 1
served_shop19: supply_site0_shop19 + supply_site1_shop19 + supply_site2_shop19
 + supply_site3_shop19 + supply_site4_shop19 + supply_site5_shop19
 + supply_site6_shop19 + supply_site7_shop19 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2
 + supply_site3_shop2 + supply_site4_shop2 + supply_site5_shop2
 + supply_site6_shop2 + supply_site7_shop2 = 1
served_shop20: supply_site0_shop20 + supply_site1_shop20 + supply_site2_shop20
 + supply_site3_shop20 + supply_site4_shop20 + supply_site5_shop20
 + supply_site6_shop20 + supply_site7_shop20 = 1
served_shop21: supply_site0_shop21 + supply_site1_shop21 + supply_site2_shop21
 + supply_site3_shop21 + supply_site4_shop21 + supply_site5_shop21
 + supply_site6_shop21 + supply_site7_shop21 = 1
served_shop22: supply_site0_shop22 + supply_site1_shop22 + supply_site2_shop22
 + supply_site3_shop22 + supply_site4_shop22 + supply_site5_shop22
 + supply_site6_shop22 + supply_site7_shop22 = 1
served_shop23: supply_site0_shop23 + supply_site1_shop23 + supply_site2_shop23
 + supply_site3_shop23 + supply_site4_shop23 + supply_site5_shop23
 + supply_site6_shop23 + supply_site7_shop23 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3
 + supply_site3_shop3 + supply_site4_shop3 + supply_site5_shop3
 + supply_site6_shop3 + supply_site7_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4
 + supply_site3_shop4 + supply_site4_shop4 + supply_site5_shop4
 + supply_site6_shop4 + supply_site7_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5
 + supply_site3_shop5 + supply_site4_shop5 + supply_site5_shop5
 + supply_site6_shop5 + supply_site7_shop5 = 1
served_shop6: supply_site0_shop6 + supply_site1_shop6 + supply_site2_shop6
 + supply_site3_shop6 + supply_site4_shop6 + supply_site5_shop6
 + supply_site6_shop6 + supply_site7_shop6 = 1
served_shop7: supply_site0_shop7 + supply_site1_shop7 + supply_site2_shop7
 + supply_site3_shop7 + supply_site4_shop7 + supply_site5_shop7
 + supply_site6_shop7 + supply_site7_shop7 = 1
served_shop8: supply_site0_shop8 + supply_site1_shop8 + supply_site2_shop8
 + supply_site3_shop8 + supply_site4_shop8 + supply_site5_shop8
 + supply_site6_shop8 + supply_site7_shop8 = 1
served_shop9: supply_site0_shop9 + supply_site1_shop9 + supply_site2_shop9
 + supply_site3_shop9 + supply_site4_shop9 + supply_site5_shop9
 + supply_site6_shop9 + supply_site7_shop9 = 1
Binaries
rent_site0
rent_site1
rent_site2
rent_site3
rent_site4
rent_site5
rent_site6
rent_site7
supply_site0_shop0
supply_site0_shop1
supply_site0_shop10
supply_site0_shop11
supply_site0_shop12
supply_site0_shop13
supply_site0_shop14
supply_site0_shop15
supply_site0_shop16
supply_site0_shop17
supply_site0_shop18
supply_site0_shop19
supply_site0_shop2
supply_site0_shop20
supply_site0_shop21
supply_site0_shop22
supply_site0_shop23
supply_site0_shop3
supply_site0_shop4
supply_site0_shop5
supply_site0_shop6
supply_site0_shop7
supply_site0_shop8
supply_site0_shop9
supply_site1_shop0
supply_site1_shop1
supply_site1_shop10
supply_site1_shop11
supply_site1_shop12
supply_site1_shop13
supply_site1_shop14
supply_site1_shop15
supply_site1_shop16
supply_site1_shop17
supply_site1_shop18
supply_site1_shop19
supply_site1_shop2
supply_site1_shop20
supply_site1_shop21
supply_site1_shop22
supply_site1_shop23
supply_site1_shop3
supply_site1_shop4
supply_site1_shop5
supply_site1_shop6
supply_site1_shop7
supply_site1_shop8
supply_site1_shop9
supply_site2_shop0
supply_site2_shop1
supply_site2_shop10
supply_site2_shop11
supply_site2_shop12
supply_site2_shop13
supply_site2_shop14
supply_site2_shop15
supply_site2_shop16
supply_site2_shop17
supply_site2_shop18
supply_site2_shop19
supply_site2_shop2
supply_site2_shop20
supply_site2_shop21
supply_site2_shop22
supply_site2_shop23
supply_site2_shop3
supply_site2_shop4
supply_site2_shop5
supply_site2_shop6
supply_site2_shop7
supply_site2_shop8
supply_site2_shop9
supply_site3_shop0
supply_site3_shop1
supply_site3_shop10
supply_site3_shop11
supply_site3_shop12
supply_site3_shop13
supply_site3_shop14
supply_site3_shop15
supply_site3_shop16
supply_site3_shop17
supply_site3_shop18
supply_site3_shop19
supply_site3_shop2
supply_site3_shop20
supply_site3_shop21
supply_site3_shop22
supply_site3_shop23
supply_site3_shop3
supply_site3_shop4
supply_site3_shop5
supply_site3_shop6
supply_site3_shop7
supply_site3_shop8
supply_site3_shop9
supply_site4_shop0
supply_site4_shop1
supply_site4_shop10
supply_site4_shop11
supply_site4_shop12
supply_site4_shop13
supply_site4_shop14
supply_site4_shop15
supply_site4_shop16
supply_site4_shop17
supply_site4_shop18
supply_site4_shop19
supply_site4_shop2
supply_site4_shop20
supply_site4_shop21
supply_site4_shop22
supply_site4_shop23
supply_site4_shop3
supply_site4_shop4
supply_site4_shop5
supply_site4_shop6
supply_site4_shop7
supply_site4_shop8
supply_site4_shop9
supply_site5_shop0
supply_site5_shop1
supply_site5_shop10
supply_site5_shop11
supply_site5_shop12
supply_site5_shop13
supply_site5_shop14
supply_site5_shop15
supply_site5_shop16
supply_site5_shop17
supply_site5_shop18
supply_site5_shop19
supply_site5_shop2
supply_site5_shop20
supply_site5_shop21
supply_site5_shop22
supply_site5_shop23
supply_site5_shop3
supply_site5_shop4
supply_site5_shop5
supply_site5_shop6
supply_site5_shop7
supply_site5_shop8
supply_site5_shop9
supply_site6_shop0
supply_site6_shop1
supply_site6_shop10
supply_site6_shop11
supply_site6_shop12
supply_site6_shop13
supply_site6_shop14
supply_site6_shop15
supply_site6_shop16
supply_site6_shop17
supply_site6_shop18
supply_site6_shop19
supply_site6_shop2
supply_site6_shop20
supply_site6_shop21
supply_site6_shop22
supply_site6_shop23
supply_site6_shop3
supply_site6_shop4
supply_site6_shop5
supply_site6_shop6
supply_site6_shop7
supply_site6_shop8
supply_site6_shop9
supply_site7_shop0
supply_site7_shop1
supply_site7_shop10
supply_site7_shop11
supply_site7_shop12
supply_site7_shop13
supply_site7_shop14
supply_site7_shop15
supply_site7_shop16
supply_site7_shop17
supply_site7_shop18
supply_site7_shop19
supply_site7_shop2
supply_site7_shop20
supply_site7_shop21
supply_site7_shop22
supply_site7_shop23
supply_site7_shop3
supply_site7_shop4
supply_site7_shop5
supply_site7_shop6
supply_site7_shop7
supply_site7_shop8
supply_site7_shop9
End
