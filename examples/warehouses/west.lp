\* warehouses *\
Minimize
OBJ: 2752 rent_site0 + 2676 rent_site1 + 2060 rent_site2 + 2160 rent_site3
 + 2232 rent_site4 + 2376 rent_site5 + 2320 rent_site6 + 2276 rent_site7
 + 664 supply_site0_shop0 + 546 supply_site0_shop1 + 530 supply_site0_shop10
 + 87 supply_site0_shop11 + 636 supply_site0_shop12 + 126 supply_site0_shop13
 + 121 supply_site0_shop14 + 56 supply_site0_shop15 + 607 supply_site0_shop16
 + 677 supply_site0_shop17 + 247 supply_site0_shop18 + 332 supply_site0_shop19
 + 194 supply_site0_shop2 + 737 supply_site0_shop20 + 560 supply_site0_shop21
 + 772 supply_site0_shop22 + 463 supply_site0_shop23 + 185 supply_site0_shop24
 + 1108 supply_site0_shop25 + 82 supply_site0_shop26 + 292 supply_site0_shop27
 + 144 supply_site0_shop28 + 710 supply_site0_shop29 + 532 supply_site0_shop3
 + 574 supply_site0_shop4 + 887 supply_site0_shop5 + 493 supply_site0_shop6
 + 727 supply_site0_shop7 + 188 supply_site0_shop8 + 419 supply_site0_shop9
 + 468 supply_site1_shop0 + 311 supply_site1_shop1 + 458 supply_site1_shop10
 + 125 supply_site1_shop11 + 527 supply_site1_shop12 + 98 supply_site1_shop13
 + 84 supply_site1_shop14 + 11 supply_site1_shop15 + 422 supply_site1_shop16
 + 501 supply_site1_shop17 + 198 supply_site1_shop18 + 278 supply_site1_shop19
 + 169 supply_site1_shop2 + 590 supply_site1_shop20 + 450 supply_site1_shop21
 + 635 supply_site1_shop22 + 360 supply_site1_shop23 + 211 supply_site1_shop24
 + 888 supply_site1_shop25 + 112 supply_site1_shop26 + 283 supply_site1_shop27
 + 120 supply_site1_shop28 + 620 supply_site1_shop29 + 396 supply_site1_shop3
 + 640 supply_site1_shop4 + 710 supply_site1_shop5 + 366 supply_site1_shop6
 + 545 supply_site1_shop7 + 108 supply_site1_shop8 + 294 supply_site1_shop9
 + 787 supply_site2_shop0 + 804 supply_site2_shop1 + 191 supply_site2_shop10
 + 180 supply_site2_shop11 + 365 supply_site2_shop12 + 47 supply_site2_shop13
 + 103 supply_site2_shop14 + 212 supply_site2_shop15 + 807 supply_site2_shop16
 + 763 supply_site2_shop17 + 237 supply_site2_shop18 + 52 supply_site2_shop19
 + 16 supply_site2_shop2 + 695 supply_site2_shop20 + 367 supply_site2_shop21
 + 193 supply_site2_shop22 + 309 supply_site2_shop23 + 194 supply_site2_shop24
 + 1064 supply_site2_shop25 + 262 supply_site2_shop26
 + 207 supply_site2_shop27 + 517 supply_site2_shop28 + 245 supply_site2_shop29
 + 382 supply_site2_shop3 + 537 supply_site2_shop4 + 511 supply_site2_shop5
 + 512 supply_site2_shop6 + 779 supply_site2_shop7 + 439 supply_site2_shop8
 + 766 supply_site2_shop9 + 914 supply_site3_shop0 + 894 supply_site3_shop1
 + 747 supply_site3_shop10 + 155 supply_site3_shop11 + 861 supply_site3_shop12
 + 213 supply_site3_shop13 + 243 supply_site3_shop14 + 181 supply_site3_shop15
 + 825 supply_site3_shop16 + 886 supply_site3_shop17 + 306 supply_site3_shop18
 + 526 supply_site3_shop19 + 301 supply_site3_shop2 + 920 supply_site3_shop20
 + 764 supply_site3_shop21 + 1199 supply_site3_shop22
 + 653 supply_site3_shop23 + 332 supply_site3_shop24
 + 1372 supply_site3_shop25 + 29 supply_site3_shop26 + 564 supply_site3_shop27
 + 256 supply_site3_shop28 + 999 supply_site3_shop29 + 778 supply_site3_shop3
 + 1006 supply_site3_shop4 + 1250 supply_site3_shop5 + 657 supply_site3_shop6
 + 949 supply_site3_shop7 + 310 supply_site3_shop8 + 550 supply_site3_shop9
 + 831 supply_site4_shop0 + 746 supply_site4_shop1 + 470 supply_site4_shop10
 + 45 supply_site4_shop11 + 625 supply_site4_shop12 + 111 supply_site4_shop13
 + 112 supply_site4_shop14 + 121 supply_site4_shop15 + 795 supply_site4_shop16
 + 828 supply_site4_shop17 + 281 supply_site4_shop18 + 274 supply_site4_shop19
 + 154 supply_site4_shop2 + 836 supply_site4_shop20 + 574 supply_site4_shop21
 + 668 supply_site4_shop22 + 480 supply_site4_shop23 + 67 supply_site4_shop24
 + 1262 supply_site4_shop25 + 149 supply_site4_shop26
 + 150 supply_site4_shop27 + 322 supply_site4_shop28 + 620 supply_site4_shop29
 + 564 supply_site4_shop3 + 234 supply_site4_shop4 + 884 supply_site4_shop5
 + 585 supply_site4_shop6 + 871 supply_site4_shop7 + 325 supply_site4_shop8
 + 634 supply_site4_shop9 + 658 supply_site5_shop0 + 880 supply_site5_shop1
 + 206 supply_site5_shop10 + 315 supply_site5_shop11 + 33 supply_site5_shop12
 + 116 supply_site5_shop13 + 206 supply_site5_shop14 + 312 supply_site5_shop15
 + 724 supply_site5_shop16 + 578 supply_site5_shop17 + 135 supply_site5_shop18
 + 253 supply_site5_shop19 + 152 supply_site5_shop2 + 385 supply_site5_shop20
 + 94 supply_site5_shop21 + 486 supply_site5_shop22 + 139 supply_site5_shop23
 + 434 supply_site5_shop24 + 606 supply_site5_shop25 + 336 supply_site5_shop26
 + 579 supply_site5_shop27 + 656 supply_site5_shop28 + 306 supply_site5_shop29
 + 256 supply_site5_shop3 + 1243 supply_site5_shop4 + 183 supply_site5_shop5
 + 361 supply_site5_shop6 + 556 supply_site5_shop7 + 518 supply_site5_shop8
 + 797 supply_site5_shop9 + 485 supply_site6_shop0 + 626 supply_site6_shop1
 + 192 supply_site6_shop10 + 260 supply_site6_shop11 + 115 supply_site6_shop12
 + 72 supply_site6_shop13 + 141 supply_site6_shop14 + 236 supply_site6_shop15
 + 548 supply_site6_shop16 + 447 supply_site6_shop17 + 124 supply_site6_shop18
 + 176 supply_site6_shop19 + 115 supply_site6_shop2 + 353 supply_site6_shop20
 + 77 supply_site6_shop21 + 316 supply_site6_shop22 + 51 supply_site6_shop23
 + 351 supply_site6_shop24 + 555 supply_site6_shop25 + 280 supply_site6_shop26
 + 445 supply_site6_shop27 + 519 supply_site6_shop28 + 287 supply_site6_shop29
 + 112 supply_site6_shop3 + 1010 supply_site6_shop4 + 41 supply_site6_shop5
 + 272 supply_site6_shop6 + 433 supply_site6_shop7 + 398 supply_site6_shop8
 + 627 supply_site6_shop9 + 703 supply_site7_shop0 + 714 supply_site7_shop1
 + 182 supply_site7_shop10 + 182 supply_site7_shop11 + 329 supply_site7_shop12
 + 30 supply_site7_shop13 + 86 supply_site7_shop14 + 196 supply_site7_shop15
 + 728 supply_site7_shop16 + 687 supply_site7_shop17 + 216 supply_site7_shop18
 + 22 supply_site7_shop19 + 24 supply_site7_shop2 + 633 supply_site7_shop20
 + 324 supply_site7_shop21 + 125 supply_site7_shop22 + 266 supply_site7_shop23
 + 205 supply_site7_shop24 + 971 supply_site7_shop25 + 252 supply_site7_shop26
 + 213 supply_site7_shop27 + 484 supply_site7_shop28 + 242 supply_site7_shop29
 + 323 supply_site7_shop3 + 573 supply_site7_shop4 + 440 supply_site7_shop5
 + 458 supply_site7_shop6 + 701 supply_site7_shop7 + 403 supply_site7_shop8
 + 703 supply_site7_shop9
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
rented_site0_shop24: - rent_site0 + supply_site0_shop24 <= 0
rented_site0_shop25: - rent_site0 + supply_site0_shop25 <= 0
rented_site0_shop26: - rent_site0 + supply_site0_shop26 <= 0
rented_site0_shop27: - rent_site0 + supply_site0_shop27 <= 0
rented_site0_shop28: - rent_site0 + supply_site0_shop28 <= 0
rented_site0_shop29: - rent_site0 + supply_site0_shop29 <= 0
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
rented_site1_shop24: - rent_site1 + supply_site1_shop24 <= 0
rented_site1_shop25: - rent_site1 + supply_site1_shop25 <= 0
rented_site1_shop26: - rent_site1 + supply_site1_shop26 <= 0
rented_site1_shop27: - rent_site1 + supply_site1_shop27 <= 0
rented_site1_shop28: - rent_site1 + supply_site1_shop28 <= 0
rented_site1_shop29: - rent_site1 + supply_site1_shop29 <= 0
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
rented_site2_shop24: - rent_site2 + supply_site2_shop24 <= 0
rented_site2_shop25: - rent_site2 + supply_site2_shop25 <= 0
rented_site2_shop26: - rent_site2 + supply_site2_shop26 <= 0
rented_site2_shop27: - rent_site2 + supply_site2_shop27 <= 0
rented_site2_shop28: - rent_site2 + supply_site2_shop28 <= 0
rented_site2_shop29: - rent_site2 + supply_site2_shop29 <= 0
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
rented_site3_shop24: - rent_site3 + supply_site3_shop24 <= 0
rented_site3_shop25: - rent_site3 + supply_site3_shop25 <= 0
rented_site3_shop26: - rent_site3 + supply_site3_shop26 <= 0
rented_site3_shop27: - rent_site3 + supply_site3_shop27 <= 0
rented_site3_shop28: - rent_site3 + supply_site3_shop28 <= 0
rented_site3_shop29: - rent_site3 + supply_site3_shop29 <= 0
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
rented_site4_shop24: - rent_site4 + supply_site4_shop24 <= 0
rented_site4_shop25: - rent_site4 + supply_site4_shop25 <= 0
rented_site4_shop26: - rent_site4 + supply_site4_shop26 <= 0
rented_site4_shop27: - rent_site4 + supply_site4_shop27 <= 0
rented_site4_shop28: - rent_site4 + supply_site4_shop28 <= 0
rented_site4_shop29: - rent_site4 + supply_site4_shop29 <= 0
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
rented_site5_shop24: - rent_site5 + supply_site5_shop24 <= 0
rented_site5_shop25: - rent_site5 + supply_site5_shop25 <= 0
rented_site5_shop26: - rent_site5 + supply_site5_shop26 <= 0
rented_site5_shop27: - rent_site5 + supply_site5_shop27 <= 0
rented_site5_shop28: - rent_site5 + supply_site5_shop28 <= 0
rented_site5_shop29: - rent_site5 + supply_site5_shop29 <= 0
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
rented_site6_shop24: - rent_site6 + supply_site6_shop24 <= 0
rented_site6_shop25: - rent_site6 + supply_site6_shop25 <= 0
rented_site6_shop26: - rent_site6 + supply_site6_shop26 <= 0
rented_site6_shop27: - rent_site6 + supply_site6_shop27 <= 0
rented_site6_shop28: - rent_site6 + supply_site6_shop28 <= 0
rented_site6_shop29: - rent_site6 + supply_site6_shop29 <= 0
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
rented_site7_shop24: - rent_site7 + supply_site7_shop24 <= 0
rented_site7_shop25: - rent_site7 + supply_site7_shop25 <= 0
rented_site7_shop26: - rent_site7 + supply_site7_shop26 <= 0
rented_site7_shop27: - rent_site7 + supply_site7_shop27 <= 0
rented_site7_shop28: - rent_site7 + supply_site7_shop28 <= 0
rented_site7_shop29: - rent_site7 + supply_site7_shop29 <= 0
rented_site7_shop3: - rent_site7 + supply_site7_shop3 <= 0
rented_site7_shop4: - rent_site7 + supply_site7_shop4 <= 0
rented_site7_shop5: - rent_site7 + supply_site7_shop5 <= 0
rented_site7_shop6: - rent_site7 + supply_site7_shop6 <= 0
rented_site7_shop7: - rent_site7 + supply_site7_shop7 <= 0
rented_site7_shop8: - rent_site7 + supply_site7_shop8 <= 0
rented_site7_shop9: - rent_site7 + supply_site7_shop9 <= 0
room_site0: - 463 rent_site0 + 49 supply_site0_shop0 + 58 supply_site0_shop1
 + 25 supply_site0_shop10 + 12 supply_site0_shop11 + 29 supply_site0_shop12
 + 10 supply_site0_shop13 + 14 supply_site0_shop14 + 16 supply_site0_shop15
 + 48 supply_site0_shop16 + 44 supply_site0_shop17 + 12 supply_site0_shop18
 + 22 supply_site0_shop19 + 12 supply_site0_shop2 + 36 supply_site0_shop20
 + 28 supply_site0_shop21 + 49 supply_site0_shop22 + 26 supply_site0_shop23
 + 19 supply_site0_shop24 + 54 supply_site0_shop25 + 12 supply_site0_shop26
 + 31 supply_site0_shop27 + 30 supply_site0_shop28 + 33 supply_site0_shop29
 + 34 supply_site0_shop3 + 55 supply_site0_shop4 + 47 supply_site0_shop5
 + 31 supply_site0_shop6 + 45 supply_site0_shop7 + 27 supply_site0_shop8
 + 42 supply_site0_shop9 <= 0
room_site1: - 444 rent_site1 + 49 supply_site1_shop0 + 58 supply_site1_shop1
 + 25 supply_site1_shop10 + 12 supply_site1_shop11 + 29 supply_site1_shop12
 + 10 supply_site1_shop13 + 14 supply_site1_shop14 + 16 supply_site1_shop15
 + 48 supply_site1_shop16 + 44 supply_site1_shop17 + 12 supply_site1_shop18
 + 22 supply_site1_shop19 + 12 supply_site1_shop2 + 36 supply_site1_shop20
 + 28 supply_site1_shop21 + 49 supply_site1_shop22 + 26 supply_site1_shop23
 + 19 supply_site1_shop24 + 54 supply_site1_shop25 + 12 supply_site1_shop26
 + 31 supply_site1_shop27 + 30 supply_site1_shop28 + 33 supply_site1_shop29
 + 34 supply_site1_shop3 + 55 supply_site1_shop4 + 47 supply_site1_shop5
 + 31 supply_site1_shop6 + 45 supply_site1_shop7 + 27 supply_site1_shop8
 + 42 supply_site1_shop9 <= 0
room_site2: - 290 rent_site2 + 49 supply_site2_shop0 + 58 supply_site2_shop1
 + 25 supply_site2_shop10 + 12 supply_site2_shop11 + 29 supply_site2_shop12
 + 10 supply_site2_shop13 + 14 supply_site2_shop14 + 16 supply_site2_shop15
 + 48 supply_site2_shop16 + 44 supply_site2_shop17 + 12 supply_site2_shop18
 + 22 supply_site2_shop19 + 12 supply_site2_shop2 + 36 supply_site2_shop20
 + 28 supply_site2_shop21 + 49 supply_site2_shop22 + 26 supply_site2_shop23
 + 19 supply_site2_shop24 + 54 supply_site2_shop25 + 12 supply_site2_shop26
 + 31 supply_site2_shop27 + 30 supply_site2_shop28 + 33 supply_site2_shop29
 + 34 supply_site2_shop3 + 55 supply_site2_shop4 + 47 supply_site2_shop5
 + 31 supply_site2_shop6 + 45 supply_site2_shop7 + 27 supply_site2_shop8
 + 42 supply_site2_shop9 <= 0
room_site3: - 315 rent_site3 + 49 supply_site3_shop0 + 58 supply_site3_shop1
 + 25 supply_site3_shop10 + 12 supply_site3_shop11 + 29 supply_site3_shop12
 + 10 supply_site3_shop13 + 14 supply_site3_shop14 + 16 supply_site3_shop15
 + 48 supply_site3_shop16 + 44 supply_site3_shop17 + 12 supply_site3_shop18
 + 22 supply_site3_shop19 + 12 supply_site3_shop2 + 36 supply_site3_shop20
 + 28 supply_site3_shop21 + 49 supply_site3_shop22 + 26 supply_site3_shop23
 + 19 supply_site3_shop24 + 54 supply_site3_shop25 + 12 supply_site3_shop26
 + 31 supply_site3_shop27 + 30 supply_site3_shop28 + 33 supply_site3_shop29
 + 34 supply_site3_shop3 + 55 supply_site3_shop4 + 47 supply_site3_shop5
 + 31 supply_site3_shop6 + 45 supply_site3_shop7 + 27 supply_site3_shop8
 + 42 supply_site3_shop9 <= 0
room_site4: - 333 rent_site4 + 49 supply_site4_shop0 + 58 supply_site4_shop1
 + 25 supply_site4_shop10 + 12 supply_site4_shop11 + 29 supply_site4_shop12
 + 10 supply_site4_shop13 + 14 supply_site4_shop14 + 16 supply_site4_shop15
 + 48 supply_site4_shop16 + 44 supply_site4_shop17 + 12 supply_site4_shop18
 + 22 supply_site4_shop19 + 12 supply_site4_shop2 + 36 supply_site4_shop20
 + 28 supply_site4_shop21 + 49 supply_site4_shop22 + 26 supply_site4_shop23
 + 19 supply_site4_shop24 + 54 supply_site4_shop25 + 12 supply_site4_shop26
 + 31 supply_site4_shop27 + 30 supply_site4_shop28 + 33 supply_site4_shop29
 + 34 supply_site4_shop3 + 55 supply_site4_shop4 + 47 supply_site4_shop5
 + 31 supply_site4_shop6 + 45 supply_site4_shop7 + 27 supply_site4_shop8
 + 42 supply_site4_shop9 <= 0
room_site5: - 369 rent_site5 + 49 supply_site5_shop0 + 58 supply_site5_shop1
 + 25 supply_site5_shop10 + 12 supply_site5_shop11 + 29 supply_site5_shop12
 + 10 supply_site5_shop13 + 14 supply_site5_shop14 + 16 supply_site5_shop15
 + 48 supply_site5_shop16 + 44 supply_site5_shop17 + 12 supply_site5_shop18
 + 22 supply_site5_shop19 + 12 supply_site5_shop2 + 36 supply_site5_shop20
 + 28 supply_site5_shop21 + 49 supply_site5_shop22 + 26 supply_site5_shop23
 + 19 supply_site5_shop24 + 54 supply_site5_shop25 + 12 supply_site5_shop26
 + 31 supply_site5_shop27 + 30 supply_site5_shop28 + 33 supply_site5_shop29
 + 34 supply_site5_shop3 + 55 supply_site5_shop4 + 47 supply_site5_shop5
 + 31 supply_site5_shop6 + 45 supply_site5_shop7 + 27 supply_site5_shop8
 + 42 supply_site5_shop9 <= 0
room_site6: - 355 rent_site6 + 49 supply_site6_shop0 + 58 supply_site6_shop1
 + 25 supply_site6_shop10 + 12 supply_site6_shop11 + 29 supply_site6_shop12
 + 10 supply_site6_shop13 + 14 supply_site6_shop14 + 16 supply_site6_shop15
 + 48 supply_site6_shop16 + 44 supply_site6_shop17 + 12 supply_site6_shop18
 + 22 supply_site6_shop19 + 12 supply_site6_shop2 + 36 supply_site6_shop20
 + 28 supply_site6_shop21 + 49 supply_site6_shop22 + 26 supply_site6_shop23
 + 19 supply_site6_shop24 + 54 supply_site6_shop25 + 12 supply_site6_shop26
 + 31 supply_site6_shop27 + 30 supply_site6_shop28 + 33 supply_site6_shop29
 + 34 supply_site6_shop3 + 55 supply_site6_shop4 + 47 supply_site6_shop5
 + 31 supply_site6_shop6 + 45 supply_site6_shop7 + 27 supply_site6_shop8
 + 42 supply_site6_shop9 <= 0
room_site7: - 344 rent_site7 + 49 supply_site7_shop0 + 58 supply_site7_shop1
 + 25 supply_site7_shop10 + 12 supply_site7_shop11 + 29 supply_site7_shop12
 + 10 supply_site7_shop13 + 14 supply_site7_shop14 + 16 supply_site7_shop15
 + 48 supply_site7_shop16 + 44 supply_site7_shop17 + 12 supply_site7_shop18
 + 22 supply_site7_shop19 + 12 supply_site7_shop2 + 36 supply_site7_shop20
 + 28 supply_site7_shop21 + 49 supply_site7_shop22 + 26 supply_site7_shop23
 + 19 supply_site7_shop24 + 54 supply_site7_shop25 + 12 supply_site7_shop26
 + 31 supply_site7_shop27 + 30 supply_site7_shop28 + 33 supply_site7_shop29
 + 34 supply_site7_shop3 + 55 supply_site7_shop4 + 47 supply_site7_shop5
 + 31 supply_site7_shop6 + 45 supply_site7_shop7 + 27 supply_site7_shop8
 + 42 supply_site7_shop9 <= 0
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
served_shop24: supply_site0_shop24 + supply_site1_shop24 + supply_site2_shop24
 + supply_site3_shop24 + supply_site4_shop24 + supply_site5_shop24
 + supply_site6_shop24 + supply_site7_shop24 = 1
served_shop25: supply_site0_shop25 + supply_site1_shop25 + supply_site2_shop25
 + supply_site3_shop25 + supply_site4_shop25 + supply_site5_shop25
 + supply_site6_shop25 + supply_site7_shop25 = 1
served_shop26: supply_site0_shop26 + supply_site1_shop26 + supply_site2_shop26
 + supply_site3_shop26 + supply_site4_shop26 + supply_site5_shop26
 + supply_site6_shop26 + supply_site7_shop26 = 1
served_shop27: supply_site0_shop27 + supply_site1_shop27 + supply_site2_shop27
 + supply_site3_shop27 + supply_site4_shop27 + supply_site5_shop27
 + supply_site6_shop27 + supply_site7_shop27 = 1
served_shop28: supply_site0_shop28 + supply_site1_shop28 + supply_site2_shop28
 + supply_site3_shop28 + supply_site4_shop28 + supply_site5_shop28
 + supply_site6_shop28 + supply_site7_shop28 = 1
served_shop29: supply_site0_shop29 + supply_site1_shop29 + supply_site2_shop29
 + supply_site3_shop29 + supply_site4_shop29 + supply_site5_shop29
 + supply_site6_shop29 + supply_site7_shop29 = 1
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
supply_site0_shop24
supply_site0_shop25
supply_site0_shop26
supply_site0_shop27
supply_site0_shop28
supply_site0_shop29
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
supply_site1_shop24
supply_site1_shop25
supply_site1_shop26
supply_site1_shop27
supply_site1_shop28
supply_site1_shop29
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
supply_site2_shop24
supply_site2_shop25
supply_site2_shop26
supply_site2_shop27
supply_site2_shop28
supply_site2_shop29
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
supply_site3_shop24
supply_site3_shop25
supply_site3_shop26
supply_site3_shop27
supply_site3_shop28
supply_site3_shop29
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
supply_site4_shop24
supply_site4_shop25
supply_site4_shop26
supply_site4_shop27
supply_site4_shop28
supply_site4_shop29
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
supply_site5_shop24
supply_site5_shop25
supply_site5_shop26
supply_site5_shop27
supply_site5_shop28
supply_site5_shop29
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
supply_site6_shop24
supply_site6_shop25
supply_site6_shop26
supply_site6_shop27
supply_site6_shop28
supply_site6_shop29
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
supply_site7_shop24
supply_site7_shop25
supply_site7_shop26
supply_site7_shop27
supply_site7_shop28
supply_site7_shop29
supply_site7_shop3
supply_site7_shop4
supply_site7_shop5
supply_site7_shop6
supply_site7_shop7
supply_site7_shop8
supply_site7_shop9
End
